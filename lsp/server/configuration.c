#include "lsp/server/configuration.h"

#include "analysis/base/nearest.h"
#include "lsp/server/announcements.h"

#define SECTION "gdjls"

const ClientSettings gdj_default_settings = {
    .on_save = ON_SAVE_CHECK, .shows_lenses = true, .shows_hints = true};

// In the order of their enums. `build` comes before the modes.
static const char *const mode_words = "build explicit inferred automatic";
static const char *const on_save_words = "manual check automatic conservative";
static const char *const keys = "mode onSave codeLens inlayHints";

static StrVec split(Arena *arena, const char *words) {
    StrVec all = {0};
    for (Str rest = gdj_str(words); rest.length;)
        VEC_PUSH(arena, all, gdj_str_cut(&rest, ' '));
    return all;
}

// The word's place among `words`, or -1.
static int place_of(Str word, const char *words) {
    int place = 0;
    for (Str rest = gdj_str(words); rest.length; place++)
        if (gdj_str_equal_ignoring_case(word, gdj_str_cut(&rest, ' ')))
            return place;
    return -1;
}

static void complain(Session *session, Arena *arena, const cJSON *item, Str fault) {
    gdj_tell_once(session, MESSAGE_ERROR,
                  gdj_str_format(arena, "gdjls: the setting " SECTION ".%s is ignored: %.*s", item->string,
                                 STR_ARG(fault)));
}

static int read_word(Session *session, Arena *arena, const cJSON *item, const char *words, int otherwise) {
    const char *text = cJSON_GetStringValue(item);
    int place = text ? place_of(gdj_str(text), words) : -1;
    if (place >= 0)
        return place;
    StrVec names = split(arena, words);
    complain(session, arena, item,
             text ? gdj_unknown_name_message(arena, "value", gdj_str(text), &names)
                  : gdj_str_format(arena, "it must be a string, such as `%.*s`", STR_ARG(names.items[0])));
    return otherwise;
}

static bool read_switch(Session *session, Arena *arena, const cJSON *item, bool otherwise) {
    if (!cJSON_IsBool(item))
        complain(session, arena, item, STR("it must be true or false"));
    return cJSON_IsBool(item) ? cJSON_IsTrue(item) : otherwise;
}

// An editor keeps keys of its own in the section, so only a slip is worth a message.
static void check_key(Session *session, Arena *arena, const cJSON *item) {
    enum { MOST_SLIPS = 2 };
    StrVec names = split(arena, keys);
    VEC_EACH (name, names)
        if (gdj_str_distance(gdj_str(item->string), *name) <= MOST_SLIPS)
            complain(session, arena, item,
                     gdj_unknown_name_message(arena, "key", gdj_str(item->string), &names));
}

static void set_mode_by_place(ClientSettings *settings, int place) {
    settings->has_mode = place > 0;
    settings->mode = place > 0 ? (Mode)(place - 1) : gdj_default_settings.mode;
}

// A bad value leaves the one in effect, since the default may do more than the user wanted.
static void read_setting(Session *session, Arena *arena, const cJSON *item, ClientSettings *settings) {
    const ClientSettings *old = &session->client->settings;
    Str key = gdj_str(item->string);
    if (gdj_str_is(key, "mode"))
        set_mode_by_place(
            settings, read_word(session, arena, item, mode_words, old->has_mode ? (int)old->mode + 1 : 0));
    else if (gdj_str_is(key, "onSave"))
        settings->on_save = (OnSave)read_word(session, arena, item, on_save_words, (int)old->on_save);
    else if (gdj_str_is(key, "codeLens"))
        settings->shows_lenses = read_switch(session, arena, item, old->shows_lenses);
    else if (gdj_str_is(key, "inlayHints"))
        settings->shows_hints = read_switch(session, arena, item, old->shows_hints);
    else
        check_key(session, arena, item);
}

static void read_section(Session *session, Arena *arena, const cJSON *section, ClientSettings *settings) {
    for (const cJSON *item = cJSON_IsObject(section) ? section->child : NULL; item; item = item->next)
        if (!cJSON_IsNull(item))
            read_setting(session, arena, item, settings);
}

static void use_mode(Session *session, const ClientSettings *settings) {
    WorkspaceOptions *options = &session->options;
    if (options->has_mode == settings->has_mode && (!settings->has_mode || options->mode == settings->mode))
        return;
    options->has_mode = settings->has_mode;
    options->mode = settings->mode;
    session->projects.needs_discovery = true;
}

// Lays `section`, which may be NULL, over the initialization options.
static void take_section(Session *session, const cJSON *section) {
    Arena *arena = gdj_arena_new();
    Client *client = session->client;
    ClientSettings settings = gdj_default_settings;
    read_section(session, arena, gdj_json_at(client->options, SECTION), &settings);
    read_section(session, arena, section, &settings);
    if (settings.has_mode != client->settings.has_mode || settings.mode != client->settings.mode)
        use_mode(session, &settings);
    bool has_other_extras = settings.shows_lenses != client->settings.shows_lenses ||
                            settings.shows_hints != client->settings.shows_hints;
    client->settings = settings;
    if (has_other_extras) {
        gdj_session_settle(session);
        gdj_refresh_extras(session, arena);
    }
    gdj_arena_free(arena);
}

static void on_sections(Session *session, void *context, const cJSON *result) {
    (void)context;
    session->client->awaited_settings--;
    if (cJSON_IsArray(result))
        take_section(session, result->child);
}

static void ask_for_section(Session *session) {
    if (!session->client->supports.configuration)
        return;
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(gdj_json_append_object(cJSON_AddArrayToObject(params, "items")), "section",
                            SECTION);
    session->client->awaited_settings++;
    gdj_ask_client(session, "workspace/configuration", params, on_sections, NULL);
}

// Some clients tell of changes only when asked to.
static void register_for_changes(Session *session) {
    cJSON *params = cJSON_CreateObject();
    cJSON *registration = gdj_json_append_object(cJSON_AddArrayToObject(params, "registrations"));
    cJSON_AddStringToObject(registration, "id", "settings");
    cJSON_AddStringToObject(registration, "method", "workspace/didChangeConfiguration");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(registration, "registerOptions"), "section", SECTION);
    gdj_ask_client(session, "client/registerCapability", params, NULL, NULL);
}

void gdj_start_configuration(Session *session) {
    take_section(session, NULL);
    if (session->client->supports.configuration_registration)
        register_for_changes(session);
    ask_for_section(session);
}

bool gdj_on_did_change_configuration(Session *session, Arena *arena, const cJSON *params) {
    (void)arena;
    const cJSON *section = gdj_json_at(params, "settings." SECTION);
    if (cJSON_IsObject(section))
        take_section(session, section);
    else
        ask_for_section(session);
    return true;
}

cJSON *gdj_on_set_mode(Session *session, Arena *arena, const cJSON *params) {
    const char *word = cJSON_GetStringValue(cJSON_GetArrayItem(gdj_json_at(params, "arguments"), 0));
    int place = word ? place_of(gdj_str(word), mode_words) : -1;
    if (place < 0)
        return NULL;
    ClientSettings settings = gdj_default_settings;
    set_mode_by_place(&settings, place);
    use_mode(session, &settings);
    gdj_show_message(
        session->transport, MESSAGE_INFO,
        gdj_str_format(arena,
                       "gdjls: this mode lasts until the server restarts; to keep it, set " SECTION
                       ".mode to `%s` in the editor's settings",
                       word));
    return cJSON_CreateNull();
}
