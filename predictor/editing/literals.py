"""Tells addresses, file names, codes and abbreviations from words, while they are still being typed."""

import regex

_LITERAL = regex.compile(
    r"""
      \w (?: [._]\w | [@\\=(<\[] | :[/\\:] | \ = )
    | \p{L}\d | \p{Ll}\p{Lu} | \w/\S*/
    | ^\(?\p{L}\)  # a label in a list
    """,
    regex.VERBOSE,
)
# None of these is also a word that could start a sentence.
_ENDINGS = "com org edu gov io co uk txt pdf docx odt rtf md csv xlsx pptx html jpg jpeg png gif py js exe"
_REST_OF_ADDRESS = regex.compile(rf"[\w.+-]*@|(?:{_ENDINGS.replace(' ', '|')})[\s./,;:!?)]")


def is_literal(chunk: str) -> bool:
    """Whether characters with no space among them must stay as they were typed.

    >>> is_literal("sam@"), is_literal("e.g"), is_literal("iP"), is_literal("well-known,")
    (True, True, True, False)
    """
    return _LITERAL.search(chunk) is not None


def continues_address(text: str) -> bool:
    """Whether what follows a full stop shows that the stop was part of an address or a file name."""
    return _REST_OF_ADDRESS.match(text) is not None
