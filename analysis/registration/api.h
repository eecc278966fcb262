// What Godot is told of one script, as plain data that points into no program and holds no place in a file.
// Sources and built JARs both yield it, so they can be compared with each other and with scenes.
#ifndef GDJ_API_H
#define GDJ_API_H
#include "analysis/base/map.h"
#include "analysis/registration/verdict.h"

enum { VARIANT_UNKNOWN = -1 };

typedef struct {
    Str name;
    int64_t value; // What a scene saves.
    bool has_value;
} ApiEntry;
typedef VEC(ApiEntry) ApiEntries;

typedef struct {
    int variant;      // Godot's number for the type: 0 for void and for Any, or VARIANT_UNKNOWN.
    Str text;         // As GDScript would write it.
    Str jvm_text;     // As the JSON report does.
    Str class_name;   // Of an object or an enum, qualified.
    Str engine_class; // Of an object: the simple name of the nearest engine class. Empty if not known.
    bool is_any, is_enum, is_bit_field, is_nullable;
    ApiEntries entries;      // Of the enum that it is, or is a bit field or a list of.
    uint64_t entries_digest; // 0 unless it has been worked out, which spares each use of a long enum that.
    StrVec ancestors;        // Of an object, as GDScript names them. Only a saved report has these.
} ApiType;

typedef struct {
    Str name;
    ApiType type;
} ApiParameter;

// What many members have in common. One that is not selected has only the verdict.
typedef struct {
    uint64_t digest; // Set by a MemberPool, as is the member's.
    Verdict verdict;
    ApiType type; // A property's, or a function's result.
    VEC(ApiParameter) parameters;
    Str hint_text; // Its `data` is NULL if it is not known.
    Str settings;  // Its RPC settings, notification and inspector headings, in words.
} ApiDetails;

// A member's other names. A JAR and a saved report have neither.
typedef struct {
    Str source; // As it is declared.
    Str jvm;    // As the build knows it.
} ApiNames;

// A game has very many, so each points to what it can share. No pointer is NULL.
typedef struct ApiMember {
    uint64_t digest;
    Str name; // Godot's.
    const ApiNames *names;
    const Str *owner; // The qualified name of the class that declares it.
    ApiDetails *details;
    int hint;
    uint16_t name_hash; // So that a search need not look at most names.
    DeclarationKind kind : 8;
    bool is_exported : 1, is_stored : 1, is_writable : 1;
    bool is_handler : 1;   // Of a notification, so it cannot be called by name.
    bool is_uncertain : 1; // An unresolved annotation or argument may change the above.
} ApiMember;

// A VEC. Scripts may share its members.
typedef struct {
    const ApiMember **items;
    uint32_t count, capacity;
    // NULL unless gdj_api_index made them. Twice `count`, by hash: places counted from 1.
    const uint32_t *slots;
} ApiMembers;

typedef struct {
    Str qualified_name, registered_name;
    Str path;         // Of its source, or of its library.
    Str engine_class; // Simple. Empty if it is not known.
    StrVec ancestors; // The qualified names of those that are no engine classes, with interfaces.
    Verdict verdict;
    bool is_abstract, is_constructible, is_tool;
    bool is_from_dependency;
    bool has_unknowns;     // It may have members, or details of members, beyond those listed.
    ApiMembers members;    // The selected ones, inherited ones too.
    ApiMembers unselected; // Declared by it or its ancestors, and not selected or unknown.
    uint64_t digest;       // Of all the above. The order of members counts, as it does in the inspector.
} ScriptApi;
typedef VEC(const ScriptApi *) ScriptApis;

// A selected one of which nothing else is known yet. Its details are in `arena`.
ApiMember gdj_bare_api_member(Arena *arena, DeclarationKind kind, Str name);
// By Godot's name. NULL if there is none.
const ApiMember *gdj_api_member(const ApiMembers *members, DeclarationKind kind, Str name);
// Lets gdj_api_member find its way in a long list, to which nothing may be added afterwards.
void gdj_api_index(Arena *arena, ApiMembers *members);
// Of one that is among them.
uint32_t gdj_api_member_index(const ApiMembers *members, const ApiMember *member);
// What comes before the hint of an enum in that of a list of it.
#define ENUM_LIST_HINT "2/2:"
// `A,B`, or with values `A:1,B:4`. The `data` is NULL if a value is not known.
Str gdj_enum_hint_text(Arena *arena, ApiEntries entries, bool shows_values);
// These are of all that it holds.
uint64_t gdj_api_entries_digest(ApiEntries entries);
uint64_t gdj_api_details_digest(const ApiDetails *details);
uint64_t gdj_api_member_digest(const ApiMember *member);
// Sets `digest`, once all else is filled in.
void gdj_api_seal(ScriptApi *api);
#endif
