"""What every part of Plainword shares: options, results, errors, documents and jobs."""
