"""Fragments that are rendered once. The tags are registered in `scorekeeper.py`."""

import re
from collections.abc import Callable, Mapping

from django.db.models import Model
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.functional import LazyObject
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scorekeeper.memory import Memory

Tag = Callable[[Parser, Token], Node]
LITERAL = re.compile(r"\"[^\"]*\"|'[^']*'|context")

# In characters, with an allowance for the key.
_fragments: Memory[SafeString] = Memory(1_500_000, size=lambda html: len(html) + 500)


class Kept(Node):
    def __init__(self, values: Mapping[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        for value in values.values():
            if isinstance(value, Model | LazyObject):
                raise TypeError("{% kept %} takes plain values. A model stays equal to itself as it changes.")
        key = self, get_language(), *values.values()
        return _fragments.recall(key, lambda: self.nodelist.render(context.new(values)))


def kept(parser: Parser, token: Token) -> Kept:
    """{% kept name=value … %} is rendered once for each language and set of values. It sees nothing else."""
    values = token_kwargs(token.split_contents()[1:], parser)
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    return Kept(values, nodelist)


def kept_if_literal(tag: Tag) -> Tag:
    """One of Django's tags, kept wherever its arguments are all written out."""

    def parse(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        if not all(map(LITERAL.fullmatch, token.split_contents()[1:])):
            return node
        nodelist = NodeList()
        parser.extend_nodelist(nodelist, node, token)
        return Kept({}, nodelist)

    return parse
