"""What each reader offers for editing. Every "obtain" that it offers becomes "get"."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainword.documents import read_prose
from tests.support.forcing import apply_splices, force, same_but_for_words, tree

FORMATS = ["text", "markdown", "html"]


def edit(source, format, pattern=r"\bobtain\b", replacement="get"):
    return force(source, format, pattern, replacement)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "locked",
    [
        "https://example.org/a?obtain",
        "https://example.org/a—obtain",
        "www.obtain.example",
        "obtain@example.org",
        "@obtain",
        "/usr/obtain",
        "docs/obtain",
        r"C:\obtain",
        "obtain.py",
        ".obtain",
        "obtain()",
        "to_obtain-it",
        "--obtain",
        "$obtain",
        ":obtain:",
        "`we obtain it`",
        "{obtain}",
        "{{ we | obtain }}",
        "{% if a < b and obtain %}",
        "{# obtain #}",
        "{{< obtain now >}}",
        "${ obtain }",
        "<%= obtain it %>",
        "<?php if ($a > 1) obtain ?>",
        "{% highlight c %}\n\nobtain it\n\n{% endhighlight %}",
        "[obtain]",
        '[note title="we obtain it"]',
        "[code]we obtain it[/code]",
    ],
)
def test_machine_text_is_locked_in_every_format(locked, format):
    assert edit(f"We obtain {locked} and obtain it.", format) == f"We get {locked} and get it."


@pytest.mark.parametrize(
    ("format", "template"),
    [
        ("text", ""),
        ("text", "\ufeff---\nobtain: it\n---\n@"),
        ("text", "```\nobtain it\n```\n@ it"),
        ("text", "We [do not often @ one] here...@ it—@ it."),
        ("markdown", "\ufeff---\r\ntitle: obtain\r\n---\r\n@"),
        ("markdown", '+++\ntitle = "we obtain it"\n+++\n@'),
        ("markdown", '{\n"title": "we obtain it"\n}\n@'),
        ("markdown", "@\n\n---\n@ it\n\n---\n"),
        ("markdown", "🚀 é @\r\r    obtain\r\r@"),
        ("markdown", '![obtain](a.png "obtain") [@](/obtain "we obtain")'),
        ("markdown", "[@][obtain] [obtain][] [we obtain it now]\n\n[obtain]: /a 'obtain'"),
        ("markdown", "@[^obtain]\n\n[^obtain]: We @ it."),
        ("markdown", "[a][b]\n\n# 1. We *obtain* it!\n\n# @\n\n[b]: #1-we-obtain-it"),
        ("markdown", '<a href="#obtain-1">a</a>\n\nobtain\n===\n\n@'),
        ("markdown", "@ <code>we obtain it</code> <kbd>obtain</kbd> @"),
        ("markdown", '<div translate="no">\n\nobtain\n\n</div>\n\n@'),
        ("markdown", '> <p title="a\n> obtain it">@\n> @</p>'),
        ("markdown", "<!-- obtain\n\nobtain -->\n\n$we obtain it$ **ob**tain ~~@~~"),
        ("html", "<title>@</title><style>a { obtain: 1 }</style><textarea>obtain</textarea>"),
        ("html", '<img alt="a > obtain it">@<br>@<!-- > obtain --!>'),
        ("html", "<script><!-- <script></script> obtain --></script>@"),
        ("html", "<div translate=NO><div>obtain</div> obtain <i translate=yes>@</i></div>@"),
        ("html", '<p class="a notranslate">obtain<p>@<ul><li translate=no>obtain<li>@</ul>'),
        ("html", "<p><code>obtain<p>obtain</code> @"),
        ("html", "<span><div translate=no></span>obtain</div>@"),
        ("html", "@<sup><a href=#n>12</a></sup> @.<sup>3</sup> obtain<sup>ed</sup>"),
        ("html", '<input <?php echo $a; ?> obtain title="we obtain it">@'),
        ("html", '<p {% if a > b %}class="a obtain b"{% endif %}><b>Note:</b> @'),
        ("text", "````\n```\nobtain it\n```\n````\n@ it\n~~~sh\nobtain it\n~~~\n@ [don't @ it]"),
        ("text", 'See C:\\My obtain Files\\a or "we obtain it.docx" to @ it.'),
        ("text", "---\nWe @ it.\n---\n"),
        ("markdown", "import {\n obtain\n} from 'a'\n\n@ {a ? obtain : b}\nimport Al's, @ it"),
        ("markdown", "# `{{`\n\n@\n\n`}}`"),
        ("markdown", "# obtain\n\n[a](#user-content-obtain)"),
        ("html", "@ <code><div translate=no></code>obtain"),
        ("html", "@<table><code></table>obtain"),
        ("html", "<html translate=no><p>obtain"),
        ("html", "<select><option>obtain</select><svg/>@ <svg><text>obtain</text></svg>"),
        ("html", "ob<!-- -->tain ob<wbr>tain ob</div>tain <b>obtain</b>able"),
        ("html", "<table><td>@<td>@</table><a href=x <b>@</a><a title='obtain"),
        (
            "html",
            '<!-- wp:a {"q":"\\u003cb\\u003eobtain\\u003c/b\\u003e: we obtain it"} -->'
            "<b>obtain</b>: Q: we obtain it<p>They @ one</p><!-- /wp:a --><p>we @ it</p>",
        ),
        ("html", '<!-- wp:a {"q":"we obtain it"} /--><p>we @ it</p>'),
    ],
)
def test_only_prose_is_edited(format, template):
    assert edit(template.replace("@", "obtain"), format) == template.replace("@", "get")


@pytest.mark.parametrize(
    ("format", "source", "prose"),
    [
        (
            "text",
            "One\n  two.\n\nThree\n- four\n=====\nfive",
            ["One two.", "Three", "- four", "five"],
        ),
        ("html", "<h1>A&amp;B</h1>c <b>d</b>&nbsp;<br>e<script>f</script>", ["A&B", "c d e"]),
        ("markdown", "> a *b*\n> `c` &eacute;\n\n- d\n- e", ["a b c é", "d", "e"]),
    ],
)
def test_prose_reads_as_it_is_seen(format, source, prose):
    assert [block.text.strip() for block in read_prose(source, format)] == prose


@pytest.mark.parametrize(
    ("format", "source"),
    [("text", "ob\u00adtain"), ("html", "ob&shy;tain"), ("markdown", "&#111;btain")],
)
def test_a_word_may_hold_entities_and_soft_hyphens(format, source):
    assert edit(f"We {source} it", format) == "We get it"


@pytest.mark.parametrize(
    ("format", "source", "replacement", "expected"),
    [
        ("text", "Go prior\r\nto lunch", "before", "Go before\r\nlunch"),
        ("text", "Go\u00a0prior\u00a0to\u00a0lunch", "before", "Go\u00a0before\u00a0lunch"),
        ("html", "prior&nbsp;to&nbsp;lunch", "before", "before&nbsp;lunch"),
        ("markdown", "> <p>Go prior\n> to lunch", "before", "> <p>Go before\n> lunch"),
        ("text", "Go prior\nto.", "before", "Go\nbefore."),
        ("text", "Go prior\nto lunch", "well ahead of", "Go well\nahead of lunch"),
        ("markdown", "> Go prior\n> to lunch", "before", "> Go before\n> lunch"),
        ("markdown", "Go prior\nto - lunch", "before", "Go\nbefore - lunch"),
        ("markdown", "Go prior **to** lunch", "before", "Go **before** lunch"),
        ("html", "Go <b>prior</b> to lunch", "before", "Go <b>before</b> lunch"),
        ("html", "<b>prior</b> <i>to</i>", "ahead of", "<b>ahead</b> <i>of</i>"),
        ("html", "<b>prior</b> <i>to</i>", "before", "<b>prior</b> <i>to</i>"),
        ("html", "prior <code>to</code>", "before", "prior <code>to</code>"),
    ],
)
def test_a_phrase_keeps_the_markup_between_its_words(format, source, replacement, expected):
    assert edit(source, format, "prior to", replacement) == expected


@pytest.mark.parametrize(
    ("format", "source"),
    [("html", "<p>obtain</p>"), ("markdown", "obtain"), ("markdown", "<div>obtain</div>")],
)
@given(st.text("ab1 .)*_`[]()<>&;#!|\\~-+=", min_size=1).map(str.split).filter(bool))
def test_a_replacement_stays_text(format, source, words):
    replacement = " ".join(words)
    expected = [(kind, text.replace("obtain", replacement)) for kind, text in tree(source, format)]
    assert tree(edit(source, format, replacement=replacement), format) == expected


WORDS = ["obtain", "it", "é", "🚀", " ", " ", "\n", "\n\n", "\r\n", ".", "&amp;", "&nbsp;"]
TAGS = ["p", "b", "code", "div", "pre", "li", "a", "span", "script"]
PIECES = {
    "text": [*WORDS, "- ", "\t", "\x00", "\u00ad"],
    "html": [*WORDS, "<br>", "<!--", "-->", "<i translate=no>", "</i>", "<a title='", "'>"]
    + [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")],
    "markdown": [*WORDS, "*", "**", "`", "# ", "> ", "- ", "[", "](/a)", "<b>", "</b>", "\\"],
}


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=300)
@given(data=st.data())
def test_forced_edits_never_touch_markup(format, data):
    source = "".join(data.draw(st.lists(st.sampled_from(PIECES[format]), max_size=25)))
    edited = force(source, format)
    if format == "text":
        assert [c for c in edited if not c.isalpha() and c != "\u00ad"] == [
            c for c in source if not c.isalpha() and c != "\u00ad"
        ]
    else:
        assert same_but_for_words(source, edited, format)


@pytest.mark.parametrize("format", FORMATS)
@given(source=st.text(), data=st.data())
def test_any_placed_range_points_at_its_source(format, source, data):
    for block in read_prose(source, format):
        start = data.draw(st.integers(0, len(block.text)))
        end = data.draw(st.integers(start, len(block.text)))
        splices = block.place(start, end, "ZZZ") or []
        assert ("ZZZ" in apply_splices(source, splices)) == bool(splices or "ZZZ" in source)
