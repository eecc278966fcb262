// The declarations of Kotlin 2.3. Bodies, expressions, argument lists and types are single tokens.
//
// Every token comes from src/scanner.c, which knows where each of those ends and which words are keywords
// where. The grammar accepts any text: what is absent becomes a zero-width `missing_*` token and what does
// not belong becomes `unexpected`, so tree-sitter's own recovery, which may drop good lines, never runs.

// A token of code. If something in it is broken, its first part comes as `flawed` and the token is the rest.
const code = ($, token) => seq(optional($.flawed), token);
const closing = ($, bracket) => choice(bracket, $.missing_closer);
const separated = (item) => seq(item, repeat(seq(',', item)));
const listed = ($, item) => {
  const entry = choice(item, $.broken);
  return seq(repeat(seq(entry, choice(',', $.missing_comma))), optional(entry));
};

const name = ($) => choice($.name, $.missing_name);
const path = ($) => choice($.path, $.missing_name);
const type = ($) => choice(code($, $.type), $.missing_type);
const value = ($) => choice(code($, $.expression), $.missing_expression);
// An expression that a `{` ends, since a body may follow.
const delegate = ($) => choice(code($, $.delegate), $.missing_expression);
const parameters = ($) => choice($.parameters, $.missing_parameters);
const typed = ($) => optional(seq(':', type($)));
const functionBody = ($) => optional(choice(code($, $.block), seq('=', value($))));
const callableName = ($) => seq(optional($.type_parameters), optional(seq($.receiver, '.')), name($));
// What is left of a declaration's line when it can go no further.
const leftovers = ($) => optional(alias($._leftovers, $.unexpected));

const primaryConstructor = ($) =>
  choice($.primary_constructor, seq($._constructor_ahead, alias($._keyword_constructor, $.primary_constructor)));
const classTail = ($, body) =>
  seq(optional(seq(':', separated($.supertype))), optional($.constraints), leftovers($), optional(body));
const annotationCalls = ($) => choice($.annotation_call, $.missing_name, $.annotation_list);

module.exports = grammar({
  name: 'kotlin',

  // In the order of the scanner's TokenType.
  externals: ($) => [
    $._start, $._end,
    '(', ')', '[', ']', '{', '}', '<', '>', ',', ';', ':', '.', '=', '@',
    'package', 'import', 'as', 'class', 'interface', 'object', 'typealias', 'fun', 'val', 'var',
    'constructor', 'init', 'get', 'set', 'field', 'by', 'where', 'context',
    $._enum_class, $._companion_object, $._file_target, $._constructor_ahead,
    $.modifier, $.name, $.path, $.wildcard, $.use_site, $.receiver, $.type_arguments, $.context_receivers,
    $.type, $.expression, $.delegate, $.arguments, $.block,
    $._fragment, $.unclosed_bracket, $.unmatched_bracket, $.unclosed_string, $.unclosed_comment, $.unfinished,
    $.unexpected, $._leftovers, $.unknown_modifier,
    $.missing_name, $.missing_type, $.missing_expression, $.missing_parameters, $.missing_angle,
    $.missing_closer, $.missing_comma, $.missing_semicolon, $.missing_declaration,
  ],

  // The scanner skips spaces and comments itself.
  extras: ($) => [$.unclosed_comment],

  rules: {
    source_file: ($) =>
      seq($._start, repeat(choice($.file_annotation, $.package_header, $.import_header, $._member)), $._end),

    file_annotation: ($) => seq($._file_target, annotationCalls($)),
    package_header: ($) => seq('package', path($), leftovers($)),
    import_header: ($) => seq('import', path($), optional(choice($.wildcard, seq('as', name($)))), leftovers($)),

    // Accessors and backing fields follow their property as its siblings: they may start with modifiers, just
    // as the next declaration may.
    _member: ($) =>
      choice(
        $.class_declaration, $.enum_declaration, $.object_declaration, $.type_alias, $.function_declaration,
        $.property_declaration, $.accessor, $.backing_field, $.secondary_constructor, $.initializer,
        $.broken, ';',
      ),
    broken: ($) => choice(seq(optional($._modifiers), $.unexpected), seq($._modifiers, $.missing_declaration)),

    class_declaration: ($) =>
      seq(optional($._modifiers), choice('class', 'interface'), $._class_header, classTail($, $.class_body)),
    enum_declaration: ($) =>
      seq($._modifiers, alias($._enum_class, 'class'), $._class_header, classTail($, $.enum_body)),
    object_declaration: ($) =>
      seq(
        optional($._modifiers),
        choice(seq('object', name($)), seq(alias($._companion_object, 'object'), optional($.name))),
        classTail($, $.class_body),
      ),
    _class_header: ($) => seq(name($), optional($.type_parameters), optional(primaryConstructor($))),
    primary_constructor: ($) => $.parameters,
    _keyword_constructor: ($) => seq(optional($._modifiers), 'constructor', parameters($)),
    supertype: ($) => seq(type($), optional(choice(code($, $.arguments), seq('by', delegate($))))),
    class_body: ($) => seq('{', repeat($._member), closing($, '}')),
    enum_body: ($) =>
      seq(
        '{',
        listed($, $.enum_entry),
        optional(seq(choice(';', $.missing_semicolon), repeat($._member))),
        closing($, '}'),
      ),
    enum_entry: ($) => seq(optional($._modifiers), $.name, optional(code($, $.arguments)), optional($.class_body)),

    type_alias: ($) =>
      seq(
        optional($._modifiers), 'typealias', name($), optional($.type_parameters),
        choice(seq('=', type($)), $.missing_type), leftovers($),
      ),
    function_declaration: ($) =>
      seq(optional($._modifiers), 'fun', $._function_header, functionBody($), leftovers($)),
    _function_header: ($) => seq(callableName($), parameters($), typed($), optional($.constraints)),
    property_declaration: ($) =>
      seq(
        optional($._modifiers), choice('val', 'var'), $._property_header,
        optional(seq(choice('=', 'by'), value($))), leftovers($),
      ),
    _property_header: ($) => seq(callableName($), typed($), optional($.constraints)),
    accessor: ($) =>
      seq(
        optional($._modifiers), choice('get', 'set'),
        optional(seq(alias($._accessor_parameters, $.parameters), typed($), functionBody($))), leftovers($),
      ),
    backing_field: ($) => seq(optional($._modifiers), 'field', typed($), optional(seq('=', value($))), leftovers($)),
    secondary_constructor: ($) =>
      seq(
        optional($._modifiers), 'constructor', parameters($), optional(seq(':', delegate($))),
        optional(code($, $.block)), leftovers($),
      ),
    initializer: ($) => seq(optional($._modifiers), 'init', code($, $.block)),

    parameters: ($) => seq('(', listed($, $.parameter), closing($, ')')),
    parameter: ($) =>
      seq(
        optional($._modifiers), choice($.name, seq(choice('val', 'var'), name($))),
        choice(seq(':', type($)), $.missing_type), optional(seq('=', value($))), leftovers($),
      ),
    _accessor_parameters: ($) => seq('(', listed($, alias($._setter_parameter, $.parameter)), closing($, ')')),
    _setter_parameter: ($) => seq(optional($._modifiers), $.name, typed($), leftovers($)),

    type_parameters: ($) =>
      seq('<', separated($.type_parameter), optional(','), choice('>', $.missing_angle)),
    type_parameter: ($) => seq(optional($._modifiers), name($), typed($)),
    constraints: ($) => seq('where', separated($.constraint)),
    constraint: ($) => seq(optional($._modifiers), name($), choice(seq(':', type($)), $.missing_type)),

    _modifiers: ($) =>
      repeat1(choice($.modifier, $.annotation, $.context_parameters, $.context_receivers, $.unknown_modifier)),
    context_parameters: ($) => seq('context', $.parameters),
    annotation: ($) => seq('@', optional(seq($.use_site, ':')), annotationCalls($)),
    annotation_list: ($) => seq('[', repeat(choice($.annotation_call, $.unexpected)), closing($, ']')),
    annotation_call: ($) => seq($.path, optional($.type_arguments), optional(code($, $.arguments))),

    flawed: ($) =>
      repeat1(choice($._fragment, $.unclosed_bracket, $.unmatched_bracket, $.unclosed_string, $.unfinished)),
  },
});
