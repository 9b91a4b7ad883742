"""Finds where Python, JavaScript and Typst source asks for a message, and with which arguments."""

import ast
import re
from itertools import product
from typing import NamedTuple

import tree_sitter
import tree_sitter_javascript

from krampus.core.telling import event_name

ANY = "*"  # a part of a key, or further arguments, known only when the code runs
_WRAPPERS = {"at_limit": {"limit"}, "RefusalError": set()}  # make a phrase of a key, with these arguments


class Call(NamedTuple):
    key: str  # such as "ui.close" or "speed.*"
    args: frozenset[str]


class Scan(NamedTuple):
    calls: set[Call]
    strings: set[str]  # every string, as a key may be passed around before it reaches a call
    names: set[str]  # of classes, fields and properties, which may become part of a key


def _joined(parts):
    return {re.sub(r"\*+", ANY, "".join(choice)) for choice in product(*parts)}


def scan_python(code):
    tree, found = ast.parse(code), Scan(set(), set(), set())

    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}

    def either(nodes):
        return set().union(*map(values, nodes)) or {ANY}

    def assigned(name):
        """What is assigned to a local variable. Nothing, if it is ever bound in another way."""
        scope = name
        while scope in parents and not isinstance(scope, ast.FunctionDef):
            scope = parents[scope]
        bindings = []
        for node in ast.walk(scope):
            match node:
                case ast.Name(name.id, ast.Store()) | ast.arg(name.id) | ast.MatchAs(name=name.id):
                    bindings.append(parents[node])
        return [each.value for each in bindings] if all(isinstance(each, ast.Assign) for each in bindings) else []

    known = {}

    def values(node):
        if node not in known:
            known[node] = {ANY}  # for an expression that depends on itself
            known[node] = evaluate(node)
        return known[node]

    def evaluate(node):
        match node:
            case ast.Name():
                return either(assigned(node))
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("self"), name)) if name in functions:
                return either(each.value for each in ast.walk(functions[name]) if isinstance(each, ast.Return))
            case ast.Constant(str(string)):
                return {string}
            case ast.IfExp():
                return either([node.body, node.orelse])
            case ast.JoinedStr(parts):
                return _joined(map(values, parts))
            case ast.FormattedValue(value):
                return values(value)
        return {ANY}

    fragments = {part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("phrase"), [key], keywords):
                args = frozenset(keyword.arg or ANY for keyword in keywords)
                found.calls.update(Call(each, args) for each in values(key))
            case ast.Call(ast.Name(name), given) if name in _WRAPPERS:
                keys = {key for each in given for key in values(each)} - {ANY}
                found.calls.update(Call(key, frozenset(_WRAPPERS[name])) for key in keys)
            case ast.Constant(str()) | ast.JoinedStr() if node not in fragments:
                found.strings.update(values(node))
            case ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
                found.names.add(event_name(name))
    # A key that is only compared is never said, so it needs no arguments there.
    constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant) and "." in str(node.value)]
    passed_on = {node.value for node in constants if not isinstance(parents[node], ast.Compare)}
    found.strings.difference_update({node.value for node in constants} - passed_on)
    return found


def _walk(node):
    yield node
    for child in node.named_children:
        yield from _walk(child)


def _first_arguments(function):
    """What a function is called with, if it is passed to `[...].map`, or is a constant that its own block calls."""
    if function.parent.type == "arguments":
        method = function.parent.parent.child_by_field_name("function")
        owner = method and method.child_by_field_name("object")
        if owner and owner.type == "parenthesized_expression":  # a JSDoc cast
            owner = owner.named_children[-1]
        arrays = _bound_to(owner) if owner and owner.type == "identifier" else [owner]
        return [item for array in arrays if array and array.type == "array" for item in array.named_children]
    if function.parent.type == "variable_declarator":
        name, block = function.parent.named_children[0], function.parent.parent.parent
        calls = [node.named_children for node in _walk(block) if node.type == "call_expression"]
        return [first for *_, callee, given in calls if callee.text == name.text for first in given.named_children[:1]]
    return []


def _bound_to(name):
    """The expressions that a name can stand for, if it is a constant or a first parameter."""
    scope = name
    while scope := scope.parent:
        if parameters := scope.child_by_field_name("parameters"):
            if any(node.text == name.text for node in _walk(parameters)):
                return _first_arguments(scope) if parameters.named_children[0].text == name.text else []
        elif scope.type in ("statement_block", "program"):
            for constant in (line.named_children[0] for line in scope.named_children if line.text[:6] == b"const "):
                if constant.child_by_field_name("name").text == name.text:
                    return [constant.child_by_field_name("value")]
    return []


def _js_values(node):
    match node.type:
        case "string_fragment":
            return {node.text.decode()}
        case "string" | "template_string" | "template_substitution" | "parenthesized_expression":
            return _joined(map(_js_values, node.named_children))
        case "ternary_expression":
            return set().union(*(_js_values(node.child_by_field_name(arm)) for arm in ("consequence", "alternative")))
        case "identifier" | "shorthand_property_identifier":
            return set().union(*map(_js_values, _bound_to(node))) or {ANY}
    return {ANY}


def _js_fields(node):
    """An object's expressions, by the name of their field."""
    match node.type:
        case "object" | "spread_element":
            return {name: value for part in node.named_children for name, value in _js_fields(part).items()}
        case "pair":
            return {node.child_by_field_name("key").text.decode(): node.child_by_field_name("value")}
        case "shorthand_property_identifier":
            return {node.text.decode(): node}
        case "identifier" if len(bound := _bound_to(node)) == 1:
            return _js_fields(bound[0])
    return {ANY: node}


def scan_javascript(code):
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_javascript.language()))
    root, found = parser.parse(code.encode()).root_node, Scan(set(), set(), set())
    assert not root.has_error
    for node in _walk(root):
        key = args = None
        if node.type == "call_expression" and node.child_by_field_name("function").text == b"t":
            key, args, *_ = *node.child_by_field_name("arguments").named_children, None
        elif node.type == "object" and (fields := _js_fields(node)).keys() <= {"key", "args"}:
            key, args = fields.get("key"), fields.get("args")
        elif node.type in ("string", "template_string"):
            found.strings.update(_js_values(node))
        elif node.type in ("property_identifier", "shorthand_property_identifier"):
            found.names.add(node.text.decode())
        if key:
            found.calls.update(Call(each, frozenset(_js_fields(args) if args else ())) for each in _js_values(key))
    return found


def scan_typst(code):
    calls = re.findall(r'\bsay\(\s*"([\w.]+)"((?:[^()]|\([^()]*\))*)\)', code)
    return Scan({Call(key, frozenset(re.findall(r"(\w+):", args))) for key, args in calls}, set(), set())
