"""Identify, generate, rank: LSBert's Algorithm 2, for many sentences at once."""

from collections.abc import Sequence
from itertools import count

from spacy.language import Language

from plainword.options import Level
from plainword_engine.draft import Draft, Evidence
from plainword_engine.glossary import Glossary
from plainword_engine.method import Method, Verdict

# A word is hard when the labeller's probability is above this. The paper's is `standard`.
THRESHOLDS: dict[Level, float] = {"light": 0.85, "standard": 0.5, "strong": 0.25}


def identify(drafts: Sequence[Draft], nlp: Language) -> None:
    """Label the sentences that have changed since they were last labelled."""
    stale = [draft for draft in drafts if draft.stale]
    docs = nlp.pipe(draft.fresh_doc(nlp.vocab) for draft in stale)
    for draft, doc in zip(stale, docs, strict=True):
        draft.take_labels(doc)


def recurse(
    drafts: Sequence[Draft], nlp: Language, method: Method, threshold: float, glossary: Glossary
) -> None:
    """Each round takes the hardest word of every sentence, until no sentence has one left."""
    for round_number in count(1):
        identify(drafts, nlp)
        hardest = {draft: word for draft in drafts if (word := draft.hardest(threshold))}
        if not hardest:
            return
        drafts, words = list(hardest), list(hardest.values())
        for draft, word, own, candidates in zip(
            drafts, words, method.own_features(words), method.candidates(words), strict=True
        ):
            if not candidates:
                verdict = Verdict(False, "no candidate was found")
            elif any(glossary.find(candidates[0].text)):
                verdict = Verdict(False, "the best candidate is a term that the glossary replaces")
            else:
                verdict = method.accept(own, candidates)
            complexity = word[0]._.complexity
            evidence = Evidence(round_number, complexity, own, candidates, verdict.confidence)
            if verdict.accepted:
                draft.replace(word, candidates[0].text, verdict.reason, evidence)
            else:
                draft.keep(word, verdict.reason, evidence)
