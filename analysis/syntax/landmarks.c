#include "analysis/syntax/landmarks.h"

static bool is_name_part(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

static uint32_t skip_spaces_back(Str code, uint32_t end) {
    while (end && (unsigned char)code.data[end - 1] <= ' ')
        end--;
    return end;
}

static Str name_ending_at(Str code, uint32_t end, bool *follows_dot) {
    uint32_t start = end;
    while (start && is_name_part(code.data[start - 1]))
        start--;
    *follows_dot = start && code.data[start - 1] == '.';
    return gdj_str_slice(code, start, end);
}

// Where the type arguments that end at `end` start; `end` if there are none.
static uint32_t skip_type_arguments_back(Str code, uint32_t end) {
    enum { LONGEST = 400 };
    int depth = 0;
    for (uint32_t at = end; at && end - at < LONGEST; at--) {
        char c = code.data[at - 1];
        depth += (c == '>' || c == ']') - (c == '<' || c == '[');
        if (depth <= 0)
            return at == end ? end : at - 1;
    }
    return end;
}

static bool opens_wanted_call(Str code, uint32_t end, const LandmarkFilter *filter) {
    bool is_member;
    Str name = name_ending_at(code, skip_type_arguments_back(code, end), &is_member);
    return name.length && (filter->is_call(name) || (is_member && filter->is_member_call(name)));
}

static bool ends_wanted_target(Str code, uint32_t end, const LandmarkFilter *filter) {
    bool is_member;
    Str name = name_ending_at(code, end, &is_member);
    return (end && code.data[end - 1] == ']') || (is_member && filter->is_written_member(name));
}

// `sign` is at an `=`, or at the second sign of `++` or `--`.
static bool is_wanted_write(Str code, uint32_t sign, const LandmarkFilter *filter) {
    bool is_compound = sign && gdj_str_is_one_of(gdj_str_slice(code, sign - 1, sign), "+ - * / %");
    if (ends_wanted_target(code, skip_spaces_back(code, sign - is_compound), filter))
        return true;
    uint32_t end = sign + 1;
    while (code.data[sign] != '=' && end < code.length &&
           (is_name_part(code.data[end]) || code.data[end] == '.'))
        end++;
    return end > sign + 1 && ends_wanted_target(code, end, filter);
}

static bool is_landmark(Str code, uint32_t at, const LandmarkFilter *filter) {
    char c = code.data[at];
    if (c == '(')
        return opens_wanted_call(code, at, filter);
    if (c == '{')
        return opens_wanted_call(code, skip_spaces_back(code, at), filter);
    bool is_write =
        c == '=' ? at + 1 < code.length && code.data[at + 1] != '=' : at && code.data[at - 1] == c;
    return is_write && is_wanted_write(code, at, filter);
}

Offsets gdj_find_landmarks(Arena *arena, Str text, Span code, const LandmarkFilter *filter) {
    static const bool is_sign[256] = {['('] = true, ['{'] = true, ['='] = true, ['+'] = true, ['-'] = true};
    Str bytes = gdj_span_text(text, code);
    Offsets landmarks = {0};
    for (uint32_t at = 0; at < bytes.length; at++)
        if (is_sign[(unsigned char)bytes.data[at]] && is_landmark(bytes, at, filter))
            VEC_PUSH(arena, landmarks, code.start + at);
    return landmarks;
}
