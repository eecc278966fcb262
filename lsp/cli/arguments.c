#include "lsp/cli/arguments.h"

#include "analysis/base/nearest.h"
#include "analysis/project/release.h"
#include "analysis/rules/rule_names.h"
#include "lsp/cli/printer.h"

static const char usage[] =
    "gdjls tells you what Godot-JVM will register from your Kotlin, Java and Scala sources.\n"
    "\n"
    "Usage:\n"
    "  gdjls report [PATH]        what is selected, missing or unknown, and why\n"
    "  gdjls explain NAME [PATH]  one class or member, such as Player.health, stage by stage\n"
    "  gdjls check [PATH...]      errors and warnings, in scripts and scenes\n"
    "  gdjls status [PATH]        each script against the last build\n"
    "  gdjls classify [PATH]      what kind of change was made since the last build, and why\n"
    "  gdjls build [PATH]         run the cheapest Gradle build that is right, and show its errors\n"
    "  gdjls migrate [PATH]       rewrite the project for a newer release or another mode\n"
    "  gdjls diff OLD NEW         what Godot gains and loses between two folders or JSON reports\n"
    "  gdjls rule [NAME]          a rule's page of the manual, or the list of rules\n"
    "  gdjls server               the language server, on standard input and output\n"
    "\n"
    "PATH is a project folder or a file in one. The default is the working directory.\n"
    "\n"
    "Options:\n"
    "  --mode MODE             explicit, inferred or automatic, instead of the build's;\n"
    "                          report and explain also take all\n"
    "  --target NAME           1.0, 0.17, 0.16, 0.14 or documented, instead of what the project shows\n"
    "  --output-format FORMAT  text or json; for check and build full, concise, json, sarif, github or "
    "gitlab\n"
    "  --output-file FILE      write the results there instead of to standard output\n"
    "  --statistics            with check: count the findings by rule\n"
    "  --error-on-warning      with check and build: exit with 1 on warnings too\n"
    "  --exit-zero             with check: exit with 0 whatever is found\n"
    "  --all                   with report: also list what was never meant to be selected\n"
    "  --from source|classes   with report: read the sources, or the classes of the last build\n"
    "  --fix                   with check: apply the safe fixes\n"
    "  --diff                  with check and migrate: print a patch and change nothing\n"
    "  --unsafe-fixes          with check: include fixes that change what Godot sees\n"
    "  --build                 with check: also compile with Gradle, touching nothing that Godot reads\n"
    "  --build-log FILE        with check: also show the errors in a build's log; - is standard input\n"
    "  --watch                 with check: check again after each change\n"
    "  --full                  with build: a full build, whatever has changed\n"
    "  --to NAME               with migrate: the target to move to, 1.0 or 0.17\n"
    "  --to-mode MODE          with migrate: the mode to move to\n"
    "  --select RULES          with check, build and server: only these rules, separated by commas\n"
    "  --ignore RULES          with check, build and server: not these rules\n"
    "  --show-settings         with check and report: print each setting and its origin, and stop\n"
    "  --help, --version\n"
    "\n"
    "Options beat an optional gdjls.json, which beats the Gradle build.\n"
    "Exit status: 0 all is well, 1 errors were found, 2 the command could not be carried out.\n"
    "status exits with 1 if anything is stale, diff if something breaks, and migrate if work is left.\n"
    "classify exits with 0 for unchanged, 10 for method-only, 11 for structural and 3 for incompatible.\n";

static const char *const command_names[] = {"check",   "report", "explain", "status", "classify", "build",
                                            "migrate", "diff",   "server",  "rule",   "help"};

static bool read_mode(const Arguments *arguments, Str value, Mode *mode, const char *last_choices) {
    if (gdj_mode_from_name(value, mode))
        return true;
    gdj_complain(arguments->arena, "unknown mode `%.*s`; use explicit, inferred%s", STR_ARG(value),
                 last_choices);
    return false;
}

static bool set_mode(Arguments *arguments, Str value) {
    bool may_compare = arguments->command == COMMAND_REPORT || arguments->command == COMMAND_EXPLAIN;
    arguments->compares_modes = may_compare && gdj_str_equal_ignoring_case(value, STR("all"));
    arguments->options.has_mode =
        !arguments->compares_modes && read_mode(arguments, value, &arguments->options.mode,
                                                may_compare ? ", automatic or all" : " or automatic");
    return arguments->compares_modes || arguments->options.has_mode;
}

static bool read_target(const Arguments *arguments, Str value, TargetId *target) {
    if (gdj_target_from_name(value, target))
        return true;
    Str message = gdj_release_as_target_message(arguments->arena, value);
    if (message.length)
        gdj_complain(arguments->arena, "%s", message.data);
    else
        gdj_complain(arguments->arena, "unknown target `%.*s`; use %s", STR_ARG(value),
                     gdj_supported_targets(arguments->arena).data);
    return false;
}

static bool set_target(Arguments *arguments, Str value) {
    return arguments->options.has_target = read_target(arguments, value, &arguments->options.target);
}

static bool set_format(Arguments *arguments, Str value) {
    static const char *const names[] = {"full", "json", "concise", "sarif", "github", "gitlab"};
    bool shows_findings = arguments->command == COMMAND_CHECK || arguments->command == COMMAND_BUILD;
    for (Format format = 0; format <= (shows_findings ? FORMAT_GITLAB : FORMAT_JSON); format++) {
        if (gdj_str_is(value, format || shows_findings ? names[format] : "text")) {
            arguments->format = format;
            return true;
        }
    }
    gdj_complain(arguments->arena, "unknown output format `%.*s`; use %s", STR_ARG(value),
                 shows_findings ? "full, concise, json, sarif, github or gitlab" : "text or json");
    return false;
}

static bool set_file(const Arguments *arguments, Str value, Str *file, const char *option) {
    *file = value;
    if (value.length == 0)
        gdj_complain(arguments->arena, "`%s` needs a file", option);
    return value.length;
}

static bool set_output_file(Arguments *arguments, Str value) {
    if (!set_file(arguments, value, &arguments->output_file, "--output-file"))
        return false;
    if (gdj_str_is(value, "-"))
        arguments->output_file = STR("");
    return true;
}

static bool set_from(Arguments *arguments, Str value) {
    arguments->options.reads_classes = gdj_str_is(value, "classes");
    if (!gdj_str_is_one_of(value, "source classes"))
        gdj_complain(arguments->arena, "cannot report from `%.*s`; use source or classes", STR_ARG(value));
    return gdj_str_is_one_of(value, "source classes");
}

static bool set_build_log(Arguments *arguments, Str value) {
    return set_file(arguments, value, &arguments->build_log, "--build-log");
}

static bool set_new_target(Arguments *arguments, Str value) {
    return arguments->has_new_target = read_target(arguments, value, &arguments->new_target);
}

static bool set_new_mode(Arguments *arguments, Str value) {
    return arguments->has_new_mode = read_mode(arguments, value, &arguments->new_mode, " or automatic");
}

static bool add_rules(Arguments *arguments, Str list, StrVec *rules) {
    uint32_t before = rules->count;
    while (list.length) {
        Str name = gdj_str_trim(gdj_str_cut(&list, ','));
        RuleId rule;
        if (gdj_rule_from_name(name, &rule)) {
            VEC_PUSH(arguments->arena, *rules, name);
        } else if (name.length) {
            gdj_complain(arguments->arena, "%s", gdj_unknown_rule_message(arguments->arena, name).data);
            return false;
        }
    }
    if (rules->count == before)
        gdj_complain(arguments->arena, "`--select` and `--ignore` need the name of a rule");
    return rules->count > before;
}

static bool set_select(Arguments *arguments, Str value) {
    return add_rules(arguments, value, &arguments->options.selected_rules);
}

static bool set_ignore(Arguments *arguments, Str value) {
    return add_rules(arguments, value, &arguments->options.ignored_rules);
}

enum {
    CHECKING = 1 << COMMAND_CHECK,
    REPORTING = 1 << COMMAND_REPORT,
    BUILDING = 1 << COMMAND_BUILD,
    MIGRATING = 1 << COMMAND_MIGRATE,
    SERVING = 1 << COMMAND_SERVER,
    ANALYSING = SERVING - 1, // Every command before it.
};

// An option either takes a value, or sets the flag at an offset in Arguments.
static const struct {
    const char *name;
    unsigned commands;
    bool (*take_value)(Arguments *, Str);
    size_t flag;
} options[] = {
    {"--mode", ANALYSING | SERVING, .take_value = set_mode},
    {"--target", ANALYSING | SERVING, .take_value = set_target},
    {"--output-format", ANALYSING | 1 << COMMAND_RULE, .take_value = set_format},
    {"--output-file", ANALYSING, .take_value = set_output_file},
    {"--statistics", CHECKING, .flag = offsetof(Arguments, shows_statistics)},
    {"--error-on-warning", CHECKING | BUILDING, .flag = offsetof(Arguments, fails_on_warnings)},
    {"--exit-zero", CHECKING, .flag = offsetof(Arguments, exits_with_zero)},
    {"--all", REPORTING, .flag = offsetof(Arguments, lists_all)},
    {"--from", REPORTING, .take_value = set_from},
    {"--fix", CHECKING, .flag = offsetof(Arguments, fixes)},
    {"--diff", CHECKING | MIGRATING, .flag = offsetof(Arguments, shows_diff)},
    {"--unsafe-fixes", CHECKING, .flag = offsetof(Arguments, allows_unsafe_fixes)},
    {"--build", CHECKING, .flag = offsetof(Arguments, builds)},
    {"--build-log", CHECKING, .take_value = set_build_log},
    {"--watch", CHECKING, .flag = offsetof(Arguments, watches)},
    {"--full", BUILDING, .flag = offsetof(Arguments, builds_fully)},
    {"--to", MIGRATING, .take_value = set_new_target},
    {"--to-mode", MIGRATING, .take_value = set_new_mode},
    {"--select", CHECKING | BUILDING | SERVING, .take_value = set_select},
    {"--ignore", CHECKING | BUILDING | SERVING, .take_value = set_ignore},
    {"--show-settings", CHECKING | REPORTING, .flag = offsetof(Arguments, shows_settings)},
    {"--stdio", SERVING, .flag = offsetof(Arguments, names_transport)},
};

static bool is_taken_by(size_t option, Command command) {
    return options[option].commands >> command & 1;
}

static bool has_option(Command command, Str name) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (gdj_str_is(name, options[i].name))
            return is_taken_by(i, command);
    return true; // --help
}

// Whether a line of the usage is of use to someone who asks about `command`. `was` is for the line before.
static bool concerns(Command command, Str line, bool was) {
    if (gdj_take_prefix(&line, "  gdjls "))
        return gdj_str_is(gdj_str_cut(&line, ' '), command_names[command]);
    if (gdj_str_starts_with(line, STR("   ")))
        return was;
    return !gdj_take_prefix(&line, "  ") || has_option(command, gdj_str_cut(&line, ' '));
}

void gdj_print_usage(const Arguments *arguments, FILE *stream) {
    bool is_shown = true;
    for (Str rest = gdj_str(usage); rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        is_shown = arguments->topic == COMMAND_HELP || concerns(arguments->topic, line, is_shown);
        if (is_shown)
            fprintf(stream, "%.*s\n", STR_ARG(line));
    }
}

// As `--ouput-file` and `--format` are.
static bool is_slip_for(Str typed, Str name) {
    enum { MOST_EDITS = 2, SHORTEST_GUESSED = 6 };
    return typed.length >= SHORTEST_GUESSED &&
           (gdj_str_contains(name, gdj_str_from(typed, 1)) || gdj_str_distance(typed, name) <= MOST_EDITS);
}

static void refuse_option(const Arguments *arguments, Str name) {
    const char *command = command_names[arguments->command];
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (is_taken_by(i, arguments->command) && is_slip_for(name, gdj_str(options[i].name))) {
            gdj_complain(arguments->arena, "`%s` has no option `%.*s`; did you mean `%s`?", command,
                         STR_ARG(name), options[i].name);
            return;
        }
    }
    gdj_complain(arguments->arena, "`%s` has no option `%.*s`; see `gdjls %s --help`", command, STR_ARG(name),
                 command);
}

// Takes the option at `*at`, and its value.
static bool take_option(Arguments *arguments, int count, char **words, int *at) {
    Str value = gdj_str(words[*at]), name = gdj_str_cut(&value, '=');
    bool is_joined = name.length < strlen(words[*at]);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!gdj_str_is(name, options[i].name) || !is_taken_by(i, arguments->command))
            continue;
        bool has_value = options[i].take_value;
        if (has_value ? !is_joined && *at + 1 == count : is_joined) {
            gdj_complain(arguments->arena, "`%s` %s value", options[i].name,
                         has_value ? "needs a" : "takes no");
            return false;
        }
        if (has_value)
            return options[i].take_value(arguments, is_joined ? value : gdj_str(words[++*at]));
        return *(bool *)((char *)arguments + options[i].flag) = true;
    }
    refuse_option(arguments, name);
    return false;
}

// `word` may be NULL.
static bool find_command(const char *word, Command *command) {
    for (size_t i = 0; word && i < COUNT_OF(command_names); i++) {
        if (strcmp(word, command_names[i]) == 0) {
            *command = (Command)i;
            return true;
        }
    }
    return false;
}

static bool take_command(Arguments *arguments, const char *word) {
    if (find_command(word, &arguments->command))
        return true;
    if (!word || word[0] == '-') {
        gdj_complain(arguments->arena, "the first word must be a command, such as check; see `gdjls --help`");
        return false;
    }
    StrVec names = {0};
    for (size_t i = 0; i < COUNT_OF(command_names); i++)
        VEC_PUSH(arguments->arena, names, gdj_str(command_names[i]));
    gdj_complain(arguments->arena, "%s; see `gdjls --help`",
                 gdj_unknown_name_message(arguments->arena, "command", gdj_str(word), &names).data);
    return false;
}

// `gdjls check --help` and `gdjls help check` both ask about one command.
static bool asks_about_gdjls(Arguments *arguments, int count, char **words) {
    bool starts_with_help = count > 1 && strcmp(words[1], "help") == 0;
    arguments->topic = COMMAND_HELP;
    find_command(count > 1 + starts_with_help ? words[1 + starts_with_help] : NULL, &arguments->topic);
    for (int at = 1; at < count && strcmp(words[at], "--") != 0; at++) {
        bool wants_version = gdj_str_is_one_of(gdj_str(words[at]), "--version -V");
        if (wants_version || starts_with_help || gdj_str_is_one_of(gdj_str(words[at]), "--help -h")) {
            arguments->command = wants_version ? COMMAND_VERSION : COMMAND_HELP;
            return true;
        }
    }
    return false;
}

static bool settle_operands(Arguments *arguments) {
    StrVec *paths = &arguments->paths;
    if (arguments->command == COMMAND_EXPLAIN) {
        if (paths->count == 0 || paths->items[0].length == 0) {
            gdj_complain(arguments->arena, "`explain` needs a name, such as Player.health");
            return false;
        }
        arguments->name = paths->items[0];
        *paths = (StrVec){paths->items + 1, paths->count - 1, paths->count - 1};
    }
    if (arguments->command == COMMAND_RULE || arguments->command == COMMAND_DIFF) {
        bool is_rule = arguments->command == COMMAND_RULE,
             fits = is_rule ? paths->count <= 1 : paths->count == 2;
        arguments->name = is_rule && paths->count ? paths->items[0] : (Str){0};
        if (!fits)
            gdj_complain(arguments->arena,
                         is_rule ? "`rule` takes one name" : "`diff` takes two reports or folders: OLD NEW");
        return fits;
    }
    uint32_t most = arguments->command == COMMAND_CHECK ? UINT32_MAX : arguments->command != COMMAND_SERVER;
    if (paths->count > most) {
        gdj_complain(arguments->arena, "`%s` takes %s path, so `%.*s` is one too many",
                     command_names[arguments->command], most ? "one" : "no", STR_ARG(paths->items[most]));
        return false;
    }
    if (paths->count == 0)
        VEC_PUSH(arguments->arena, *paths, STR("."));
    return true;
}

static bool has_sound_options(const Arguments *arguments) {
    bool has_own_format = arguments->format > FORMAT_CONCISE;
    bool edits = arguments->fixes || arguments->shows_diff, reads_log = arguments->build_log.length;
    const char *mistake =
        arguments->watches && edits
            ? "`--watch` cannot go with `--fix` or `--diff`, which would edit files as you type"
        : arguments->builds && edits ? "`--build` cannot go with `--fix` or `--diff`; fix first, then build"
        : reads_log && (arguments->builds || arguments->watches)
            ? "`--build-log` cannot go with `--build` or `--watch`"
        : arguments->watches && arguments->output_file.length ? "`--watch` cannot go with `--output-file`"
        : arguments->shows_statistics && has_own_format       ? "`--statistics` gives only text or json"
        : arguments->shows_diff && has_own_format ? "`--diff` prints a patch, which has no other format"
                                                  : NULL;
    if (mistake)
        gdj_complain(arguments->arena, "%s", mistake);
    return !mistake;
}

bool gdj_parse_command_line(Arena *arena, int count, char **words, Arguments *arguments) {
    *arguments = (Arguments){.arena = arena};
    if (asks_about_gdjls(arguments, count, words))
        return true;
    if (!take_command(arguments, count > 1 ? words[1] : NULL))
        return false;
    bool takes_options = true;
    for (int at = 2; at < count; at++) {
        if (takes_options && strcmp(words[at], "--") == 0)
            takes_options = false;
        else if (!takes_options || words[at][0] != '-' || !words[at][1])
            VEC_PUSH(arena, arguments->paths, gdj_str(words[at]));
        else if (!take_option(arguments, count, words, &at))
            return false;
    }
    arguments->options.is_brief = arguments->command != COMMAND_SERVER && !arguments->watches;
    return has_sound_options(arguments) && settle_operands(arguments);
}
