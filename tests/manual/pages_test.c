// Holds the manual's links against its pages, and its options against `--help`.
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"
#include "tests/support/inputs.h"

#include <ctype.h>

TestSuite(manual_pages, .init = open_sandbox, .fini = close_sandbox);

// As GitHub and VS Code make it.
static Str anchor_of(Str heading) {
    StrBuilder anchor = {.arena = sandbox->arena};
    for (size_t i = 0; i < heading.length; i++) {
        unsigned char character = (unsigned char)heading.data[i];
        if (isalnum(character) || strchr(" -_", character))
            gdj_append_char(&anchor, (char)(character == ' ' ? '-' : tolower(character)));
    }
    return gdj_built(&anchor);
}

static bool has_heading(Str path, Str anchor) {
    for (Str rest = gdj_input_text(sandbox->arena, path.data); rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        if (gdj_str_is_one_of(gdj_str_cut(&line, ' '), "# ## ###") && gdj_str_equal(anchor_of(line), anchor))
            return true;
    }
    return false;
}

static void expect_sound_links(Str page) {
    Arena *arena = sandbox->arena;
    Str text = gdj_input_text(arena, page.data), path = gdj_path_absolute(arena, page);
    Str docs = gdj_path_absolute(arena, STR("docs"));
    for (ptrdiff_t at; (at = gdj_str_find(text, STR("]("))) >= 0;) {
        text = gdj_str_from(text, (size_t)at + 2);
        Str anchor = gdj_str_cut(&text, ')'), file = gdj_str_cut(&anchor, '#');
        if (gdj_str_starts_with(file, STR("https://")))
            continue;
        Str target = file.length ? gdj_path_join(arena, gdj_path_parent(path), file) : path;
        // The packages hold only that folder.
        cr_expect(!gdj_path_is_within(path, docs) || gdj_path_is_within(target, docs),
                  "%s links out of docs/, to %.*s", page.data, STR_ARG(file));
        cr_expect(gdj_disk_kind(arena, target) != DISK_NOTHING &&
                      (!anchor.length || has_heading(target, anchor)),
                  "%s links to %.*s#%.*s", page.data, STR_ARG(file), STR_ARG(anchor));
    }
}

Test(manual_pages, link_to_files_and_headings) {
    expect_sound_links(STR("README.md"));
    VEC_EACH (page, gdj_input_paths(sandbox->arena, "docs/*.md"))
        expect_sound_links(*page);
    VEC_EACH (page, gdj_input_paths(sandbox->arena, "docs/rules/*.md"))
        expect_sound_links(*page);
}

Test(manual_pages, are_all_in_the_readme) {
    Str readme = gdj_input_text(sandbox->arena, "README.md");
    VEC_EACH (page, gdj_input_paths(sandbox->arena, "docs/*.md"))
        cr_expect(gdj_str_contains(readme, *page), "README.md has no link to %s", page->data);
}

Test(manual_pages, name_every_command_and_option) {
    Str page = gdj_input_text(sandbox->arena, "docs/commands.md");
    for (Str rest = GDJLS("--help").out; rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        const char *start = gdj_take_prefix(&line, "  gdjls ") ? "gdjls "
                            : gdj_take_prefix(&line, "  --")   ? "--"
                                                               : NULL;
        if (!start)
            continue;
        Str first = gdj_str_cut(&line, ' '), word = gdj_str_cut(&first, ',');
        Str name = gdj_str_format(sandbox->arena, "`%s%.*s", start, STR_ARG(word));
        cr_expect(gdj_str_contains(page, name), "docs/commands.md lacks %s`", name.data);
    }
}
