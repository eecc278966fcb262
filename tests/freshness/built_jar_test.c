#include "analysis/freshness/built_jar.h"
#include "analysis/freshness/source_hashes.h"
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"
#include "tests/support/built_game.h"
#include "tests/support/class_writer.h"

#include <stdlib.h>
#include <utime.h>

static BuiltJar *jar;

static void close_jar(void) {
    gdj_built_jar_free(jar);
    close_sandbox();
}

TestSuite(built_jar, .init = open_sandbox, .fini = close_jar);

#define ALL_DETAILS                                                                                          \
    (BUILT_NAMES | BUILT_HEADER | BUILT_MEMBERS | BUILT_TYPES | BUILT_PROPERTIES | BUILT_FUNCTIONS)
#define CHEST                                                                                                \
    BUILD_SCRIPT("build.gradle.kts")                                                                         \
    FILE_AT("src/main/kotlin/Chest.kt")                                                                      \
    "package game\n" IMPORTS "import godot.annotation.IntRange\nenum class Size { SMALL, BIG }\n"            \
    "enum class Slot(override val value: Long) : GodotEnum { HEAD(2), HAND(7) }\n"                           \
    "@Script abstract class Box : Node() { @Visible val weightKG = 1.5 }\n"                                  \
    "@Script(\"Loot\") class Chest : Box() {\n"                                                              \
    "    @Emit(\"by\", \"note\") val wasOpened by signal2<Chest, Any>()\n"                                   \
    "    @Export @IntRange(0, 9) var maxGold = 1\n"                                                          \
    "    @Export var size = Size.BIG\n"                                                                      \
    "    @Export var slots = listOf(Slot.HEAD)\n"                                                            \
    "    @Export var sizes = BitField<Size>()\n"                                                             \
    "    @Export var mode = Node.ProcessMode.INHERIT\n"                                                      \
    "    @Notification(13) fun onReady() {}\n"                                                               \
    "    @Rpc(sync = Sync.SYNC, transferChannel = 300) fun open(at: Vector2) = true\n"                       \
    "}\n"

static JarState list_jar(bool reads_members) {
    gdj_built_jar_free(jar);
    jar = gdj_built_jar_new(sandbox->root);
    gdj_list_built_scripts(jar, reads_members);
    return jar->state;
}

static JarState open_jar(void) {
    return list_jar(false);
}

static BuiltScript *read_script(const char *name) {
    BuiltScript *script = gdj_built_script(jar, gdj_str(name));
    cr_assert_not_null(script, "%s", name);
    gdj_read_built_members(jar, script);
    return script;
}

static void append_type(StrBuilder *text, const ApiType *type) {
    gdj_append_format(text, "%d%s%s%.*s%.*s", type->variant,
                      type->is_any    ? "any"
                      : type->is_enum ? "enum"
                                      : "",
                      type->is_bit_field ? "bits" : "", STR_ARG(type->text), STR_ARG(type->class_name));
    VEC_EACH (entry, type->entries)
        gdj_append_format(text, "/%.*s=%d", STR_ARG(entry->name), entry->has_value ? (int)entry->value : -1);
}

static const char *members_of(const BuiltScript *script) {
    StrBuilder text = {.arena = sandbox->arena};
    VEC_EACH_VALUE (member, script->api.members) {
        gdj_append_format(&text, "%s %.*s ", member->is_handler ? "handler" : gdj_kind_name(member->kind),
                          STR_ARG(member->name));
        append_type(&text, &member->details->type);
        VEC_EACH (parameter, member->details->parameters) {
            gdj_append_format(&text, " %.*s:", STR_ARG(parameter->name));
            append_type(&text, &parameter->type);
        }
        if (member->kind == KIND_PROPERTY)
            gdj_append_format(&text, "%s%s %d(%s)", member->is_exported ? " exported" : "",
                              member->is_writable ? " var" : "", member->hint,
                              member->details->hint_text.data ? member->details->hint_text.data : "?");
        gdj_append_format(&text, "%s%.*s\n", member->details->settings.length ? " " : "",
                          STR_ARG(member->details->settings));
    }
    return gdj_built(&text).data;
}

Test(built_jar, reads_what_the_registrars_say) {
    write_files(CHEST);
    Str path = gdj_build_game(sandbox, ".");
    cr_assert_eq(open_jar(), JAR_LISTED);
    cr_expect(gdj_str_equal(jar->stamp.path, path));
    cr_expect_eq(jar->scripts.count, 2);

    const BuiltScript *box = read_script("game.Box"), *chest = read_script("game.Chest");
    gdj_sandbox_write(sandbox, "jvm/main.jar", STR("The next build has begun."));
    cr_expect(box->api.is_abstract && box->known == (BUILT_NAMES | BUILT_HEADER));
    cr_expect(chest->known == ALL_DETAILS && chest->api.is_constructible && !chest->api.is_from_dependency);
    cr_expect_str_eq(chest->api.registered_name.data, "Loot");
    cr_expect_str_eq(chest->api.engine_class.data, "Node");
    cr_expect_str_eq(chest->file_name.data, "Chest.kt");
    cr_expect(jar->heirs.count == 1 && gdj_map_get(&jar->heirs, STR("Box")) == chest);
    cr_expect_str_eq(members_of(chest),
                     "signal was_opened 0 by:24Loot note:0any\n"
                     "property max_gold 2 exported var 1(0,9)\n"
                     "property size 2enumgame.Size/SMALL=0/BIG=1 exported var 2(SMALL,BIG)\n"
                     "property slots 28game.Slot/HEAD=2/HAND=7 exported var 2(2/2:HEAD:2,HAND:7)\n"
                     "property sizes 2bitsgame.Size/SMALL=0/BIG=1 exported var 6(SMALL,BIG)\n"
                     "property mode 2enumgodot.api.Node.ProcessMode exported var 2(?)\n"
                     "property weight_k_g 3 0()\n"
                     "handler on_ready 0 handles notification 13\n"
                     "function open 1 at:5 RPC AUTHORITY SYNC RELIABLE channel 300\n");
}

Test(built_jar, reads_accessors_and_long_names) {
    char name[600] = {0};
    memset(name, 'n', sizeof name - 1);
    write_files(gdj_str_format(sandbox->arena,
                               BUILD_SCRIPT("build.gradle.kts") FILE_AT("src/main/scala/Caf\u00E9.scala")
                                   IMPORTS "@Script class Caf\u00E9 extends Node {\n  @Export var cupSize: "
                                           "Int = 1\n  @Register def %s(): Unit = {}\n}\n",
                               name)
                    .data);
    gdj_build_game(sandbox, ".");
    cr_assert_eq(open_jar(), JAR_LISTED);
    cr_expect_str_eq(
        members_of(read_script("Caf\u00E9")),
        gdj_str_format(sandbox->arena, "property cup_size 2 exported var 0()\nfunction %s 0\n", name).data);
}

Test(built_jar, reads_many_scripts_at_once) {
    enum { SCRIPTS = 80 };
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    for (int i = 0; i < SCRIPTS; i++)
        write_files(gdj_str_format(sandbox->arena,
                                   FILE_AT("src/main/kotlin/S%d.kt") IMPORTS
                                   "@Script class S%d : Node() { @Visible var p%d = 1 }",
                                   i, i, i)
                        .data);
    gdj_build_game(sandbox, ".");
    cr_assert_eq(list_jar(true), JAR_LISTED);
    read_script("S7");
    cr_expect_eq(jar->scripts.count, SCRIPTS);
    VEC_EACH (script, jar->scripts)
        cr_expect_str_eq(members_of(*script), gdj_str_format(sandbox->arena, "property p%s 2 var 0()\n",
                                                             (*script)->api.qualified_name.data + 1)
                                                  .data);
}

Test(built_jar, tells_absent_from_empty_from_old) {
    cr_expect_eq(open_jar(), JAR_ABSENT);
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_build_game(sandbox, ".");
    cr_expect(open_jar() == JAR_LISTED && jar->scripts.count == 0);
    JarEntry old = {STR("META-INF/services/godot.registration.Entry"), STR("godot.entry.Entry")};
    gdj_write_jar(sandbox, "jvm/main.jar", (JarEntries){&old, 1, 1});
    cr_expect(open_jar() == JAR_UNLISTED && jar->content && jar->stamp.file.modified);
}

static Str built_bytes(void) {
    Str bytes;
    write_files(CHEST);
    cr_assert_null(gdj_read_file(sandbox->arena, gdj_build_game(sandbox, "."), &bytes));
    return bytes;
}

Test(built_jar, never_takes_a_half_written_jar_for_an_empty_one) {
    Str bytes = built_bytes();
    for (size_t length = 0; length < bytes.length; length += 1 + (bytes.length - length) / 16) {
        gdj_sandbox_write(sandbox, "jvm/main.jar", gdj_str_slice(bytes, 0, length));
        cr_assert_eq(open_jar(), JAR_UNREADABLE, "at %zu of %zu", length, bytes.length);
        cr_assert(jar->fault.length && jar->scripts.count == 0 && jar->content == 0);
    }
}

Test(built_jar, takes_a_damaged_registrar_for_a_corrupt_jar) {
    Str bytes = built_bytes(), location = STR("godot/registrar/LootRegistrar.class");
    ((char *)bytes.data)[(size_t)gdj_str_find(bytes, location) + location.length + 40] ^= 1;
    gdj_sandbox_write(sandbox, "jvm/main.jar", bytes);
    cr_expect(open_jar() == JAR_UNREADABLE && jar->scripts.count == 0 &&
              gdj_str_contains(jar->fault, location));
    cr_expect_null(gdj_built_script(jar, STR("game.Box")));
}

static void set_time(Str path, time_t time) {
    cr_assert_eq(utime(path.data, &(struct utimbuf){time, time}), 0);
}

// Its entries are where they were, so only its time tells.
static void rewrite_jar(Str bytes, time_t time) {
    gdj_sandbox_write(sandbox, "jvm/main.jar", bytes);
    set_time(gdj_sandbox_path(sandbox, "jvm/main.jar"), time);
}

Test(built_jar, takes_nothing_from_a_jar_that_is_rewritten_meanwhile) {
    Str bytes = built_bytes();
    rewrite_jar(bytes, 1000);
    cr_assert_eq(open_jar(), JAR_LISTED);
    rewrite_jar(bytes, 2000);
    const BuiltScript *chest = read_script("game.Chest");
    cr_expect(chest->known == (BUILT_NAMES | BUILT_HEADER) && chest->api.members.count == 0);

    gdj_built_jar_free(jar);
    jar = gdj_built_jar_new(sandbox->root);
    rewrite_jar(bytes, 3000);
    gdj_list_built_scripts(jar, true);
    cr_expect(jar->state == JAR_UNREADABLE && jar->was_rewritten && jar->scripts.count == 0 &&
              jar->content == 0);

    cr_assert_eq(list_jar(true), JAR_LISTED);
    rewrite_jar(STR("The next build has begun."), 4000);
    cr_expect_eq(read_script("game.Chest")->known, ALL_DETAILS);
}

Test(built_jar, takes_the_newer_layout_and_knows_equal_contents) {
    write_files(CHEST);
    Str flat = gdj_build_game(sandbox, ".");
    Str nested = gdj_write_jar(sandbox, "jvm/debug/usercode.jar", gdj_game_entries(sandbox, "."));
    set_time(flat, 1000);
    set_time(nested, 2000);
    cr_assert(open_jar() == JAR_LISTED && gdj_str_equal(jar->stamp.path, nested));
    cr_expect_eq(jar->stamp.file.modified, INT64_C(2000000000000));
    uint64_t content = jar->content;
    set_time(flat, 3000);
    cr_expect(open_jar() == JAR_LISTED && gdj_str_equal(jar->stamp.path, flat) && jar->content == content);

    write_files(FILE_AT("src/main/kotlin/New.kt") IMPORTS "@Script class New : Node()");
    gdj_fast_build_game(sandbox, ".");
    cr_expect(open_jar() == JAR_LISTED && jar->content != content && jar->scripts.count == 2);
}

// Builds CHEST as a later generator might, with `text` changed wherever a class has it.
static JarState open_with_changed(const char *text) {
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_EACH (entry, entries) {
        ptrdiff_t at = gdj_str_find(entry->bytes, gdj_str(text));
        if (at >= 0)
            ((char *)entry->bytes.data)[(size_t)at + strlen(text) - 1] = 'X';
    }
    gdj_write_jar(sandbox, "jvm/main.jar", entries);
    return open_jar();
}

static uint32_t known_with_changed(const char *text) {
    cr_assert_eq(open_with_changed(text), JAR_LISTED, "%s", text);
    return read_script("game.Chest")->known;
}

Test(built_jar, knows_less_of_an_unfamiliar_registrar) {
    write_files(CHEST);
    cr_expect_eq(known_with_changed("RELIABLE"), ALL_DETAILS & ~BUILT_FUNCTIONS);
    cr_expect_eq(known_with_changed("DEFAULT"), ALL_DETAILS & ~BUILT_PROPERTIES);
    cr_expect_eq(known_with_changed("RANGE"), ALL_DETAILS & ~BUILT_PROPERTIES);
    cr_expect_eq(known_with_changed("Vector2"), ALL_DETAILS & ~BUILT_TYPES);
    const char *const vital[] = {"bitFieldProperty", "KtEnumListProperty", "FunctionReferenceImpl",
                                 "KMutableProperty1"};
    for (size_t i = 0; i < COUNT_OF(vital); i++) {
        cr_expect_eq(known_with_changed(vital[i]), BUILT_NAMES | BUILT_HEADER, "%s", vital[i]);
        cr_expect_eq(read_script("game.Chest")->api.members.count, 0);
    }
    cr_expect_eq(known_with_changed("listOf"), BUILT_NAMES);
    cr_expect(open_with_changed("()Lgodot/registration/KtClass") == JAR_UNLISTED && jar->scripts.count == 0);
}

// Each word is a step: `this`, `null`, a number, `'string`, `owner.field` or `owner:method:arity`. The result
// of a method is used if it ends in `!`.
static void write_code(ClassWriter *class, const char *program) {
    for (Str rest = gdj_str(program); rest.length;) {
        Str word = gdj_str_cut(&rest, ' '), tail = word,
            owner = gdj_str_copy(class->arena, gdj_str_cut(&tail, ':'));
        Str method = gdj_str_copy(class->arena, gdj_str_cut(&tail, ':'));
        if (gdj_str_is_one_of(word, "this null"))
            gdj_code(class, word.data[0] == 't' ? OP_ALOAD_0 : OP_ACONST_NULL);
        else if (word.data[0] == '\'')
            gdj_code_string(class, gdj_str_from(word, 1));
        else if (method.length)
            gdj_code_call(class, OP_INVOKEVIRTUAL,
                          *owner.data ? owner.data : "godot/registration/KtClassBuilder", method.data,
                          tail.data[0] - '0', tail.length > 1 ? ANY_TYPE : "V");
        else if (gdj_str_contains(word, STR(".")))
            gdj_code_member(class, OP_GETSTATIC,
                            (MemberReference){gdj_str_before_last(word, '.'), gdj_str_after_last(word, '.'),
                                              STR(ANY_TYPE)});
        else if (gdj_str_is(word, "[]"))
            gdj_code_class(class, OP_ANEWARRAY, STR("Item"));
        else
            gdj_code_int(class, word.data[0] - '0');
    }
}

// With the code of `program` as the registrar's members.
static const BuiltScript *script_that_registers(const char *program) {
    ScriptApi api = {.qualified_name = STR("Late"), .registered_name = STR("Late"), .path = STR("Late.kt")};
    JarEntries entries = {0};
    ClassWriter *registrar = gdj_start_registrar(sandbox->arena, &api, (ScriptApis){0});
    write_code(registrar, program);
    gdj_end_registrar(registrar, &entries);
    VEC_PUSH(sandbox->arena, entries, (JarEntry){STR(REGISTRAR_LIST), STR("godot.registrar.LateRegistrar")});
    gdj_write_jar(sandbox, "jvm/debug/usercode.jar", entries);
    cr_assert_eq(open_jar(), JAR_LISTED);
    return read_script("Late");
}

Test(built_jar, reads_the_calls_of_later_releases) {
    const BuiltScript *script = script_that_registers(
        "this 'Stats ' :group:2 "
        "this 'hp null L.setter P.LONG 'int H.NONE ' U.SCRIPT_VARIABLE U.STORAGE U:or:1! U.EDITOR U:or:1! "
        ":property:8 "
        "this 'seed null null P.STRING 'String H.NONE ' U.SCRIPT_VARIABLE U.STORAGE U:or:1! :property:8 "
        "this 'hit null this R.ANY 0 T.RELIABLE 2 :rpc:4! this P.BOOL 'bool :returns:2! 0 [] :function:5");
    cr_expect_eq(script->known, ALL_DETAILS);
    cr_expect_str_eq(members_of(script), "property hp 2 exported var 0()\nproperty seed 4 0()\n"
                                         "function hit 1 RPC ANY NO_SYNC RELIABLE channel 2\n");
    script = script_that_registers("this null :physicsProcess:1");
    cr_expect_eq(script->known, ALL_DETAILS & ~(BUILT_TYPES | BUILT_FUNCTIONS));
    cr_expect_str_eq(members_of(script), "function _physics_process 0\n");
    cr_expect_eq(script_that_registers("this 1 null :notification:2")->known, BUILT_NAMES | BUILT_HEADER);
    cr_expect_eq(script_that_registers("null this Helper:addMore:1")->known, BUILT_NAMES | BUILT_HEADER);
}

Test(built_jar, takes_a_list_as_packaging_leaves_it) {
    write_files(CHEST);
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_PUSH(
        sandbox->arena, entries,
        (JarEntry){STR(REGISTRAR_LIST),
                   STR("# merged\r\ngodot.registrar.LootRegistrar \r\n\r\ngodot.registrar.BoxRegistrar\r\n"
                       "godot.registrar.LootRegistrar\r\n")});
    gdj_write_jar(sandbox, "jvm/main.jar", entries);
    cr_expect(open_jar() == JAR_LISTED && jar->scripts.count == 2);
}

Test(built_jar, claims_nothing_impossible_of_scrambled_classes) {
    enum { ROUNDS = 300 };
    write_files(CHEST);
    JarEntries entries = gdj_game_entries(sandbox, ".");
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        // Every other round takes the big registrar, which comes before the list and the sources.
        Str bytes =
            entries.items[round % 2 ? entries.count - 3 : (unsigned)rand_r(&seed) % entries.count].bytes;
        char *byte = (char *)bytes.data + (size_t)rand_r(&seed) % bytes.length, original = *byte;
        *byte = (char)rand_r(&seed);
        gdj_write_jar(sandbox, "jvm/main.jar", entries);
        *byte = original;
        cr_assert(list_jar(true) == JAR_LISTED || jar->scripts.count == 0);
        VEC_EACH (script, jar->scripts)
            cr_assert(((*script)->known & BUILT_MEMBERS) || (*script)->api.members.count == 0);
    }
}

#define HASH "000102030405060708090a0b0c0d0eFF"

static SourceHashes hashes_in(const char *text) {
    gdj_sandbox_write(sandbox, "jvm/editor/source-hashes.json", gdj_str(text));
    return gdj_read_source_hashes(sandbox->arena, sandbox->root);
}

static bool has_hash(SourceHashes hashes, const char *path) {
    const Md5 *hash = gdj_map_get(&hashes.by_path, gdj_sandbox_path(sandbox, path));
    return hashes.digest && hash && hash->bytes[1] == 1 && hash->bytes[10] == 10 && hash->bytes[15] == 0xFF;
}

Test(built_jar, reads_source_hashes_of_both_shapes) {
    cr_expect_not(gdj_read_source_hashes(sandbox->arena, sandbox->root).digest);
    cr_expect(
        has_hash(hashes_in("\xEF\xBB\xBF{\r\n\"res://src/\\u00e9.kt\": \"" HASH "\"}\r\n"), "src/\u00E9.kt"));
    SourceHashes hashes =
        hashes_in("{\"roots\": [\"res://src/\"], \"sources\": {\"res://src/A.kt\": \"" HASH "\"}}");
    cr_expect(has_hash(hashes, "src/A.kt"));
    cr_expect(hashes.roots.count == 1 &&
              gdj_str_equal(hashes.roots.items[0], gdj_sandbox_path(sandbox, "src")));
    cr_expect(hashes_in("{}").digest);
    const char *const unusable[] = {"",
                                    "[]",
                                    "{\"res://A.kt\": \"" HASH,
                                    "{\"res://A.kt\": \"12\"}",
                                    "{\"A.kt\": \"" HASH "\"}",
                                    "{\"res://A.kt\": {}}",
                                    "{\"sources\": {}, \"roots\": [1]}"};
    for (size_t i = 0; i < COUNT_OF(unusable); i++)
        cr_expect_not(hashes_in(unusable[i]).digest, "%s", unusable[i]);
}
