#include "imported.h"

#include "commands/skin_state_flags.h"
#include "screens/play/play_names.h"
#include "skin/stage.h"
#include "support/support.h"
#include "video/picture.h"

#include <string.h>

Imported *imported_new(const char *path) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Lr2Import) import = lr2_import(path, (Lr2Canvas){0}, diagnostics);
    Imported *imported = g_new0(Imported, 1);
    g_autofree char *template = support_scratch_path("imported-XXXXXX");
    imported->folder = g_strdup(g_mkdtemp(template));
    bool is_saved = import && lr2_import_save(import, imported->folder, false, diagnostics);
    imported->messages = diagnostics_format(diagnostics);
    if (!is_saved)
        g_error("%s", imported->messages);
    imported->summary = lr2_import_summary(import);
    return imported;
}

void imported_free(Imported *imported) {
    g_free(imported->folder);
    g_free(imported->messages);
    g_free(imported);
}

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *loaded,
                         GError **error) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(request->path, &text, NULL, NULL));
    unsigned side = (unsigned)g_ascii_strtoull(text, NULL, 10);
    bool is_keyed = request->has_color_key && request->color_key.r == 255;
    *loaded = (SkinPicture){side + (is_keyed ? 1000 : 0), (float)side, (float)side};
    g_autoptr(Picture) real = side > 0 ? NULL : picture_load(request->path, NULL, error);
    if (real)
        *loaded = (SkinPicture){1, real->width, real->height};
    return side > 0 || real;
}

SkinSetup imported_setup(void) {
    return (SkinSetup){&play_names, .mode = MODE_7K, .host = {.load_picture = load_picture}};
}

static const char *chosen(void *words, const char *title) {
    g_autofree char *start = g_strdup_printf("@%s=", title);
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, start))
            return *word + strlen(start);
    }
    return NULL;
}

static void add_note(const char *word, SkinState *state, SkinNote *notes) {
    g_auto(GStrv) numbers = g_strsplit(strchr(word, '=') + 1, ",", -1);
    guint64 lane = g_ascii_strtoull(numbers[0], NULL, 10);
    notes[lane] = (SkinNote){numbers[2] ? SKIN_NOTE_LONG : SKIN_NOTE_PLAIN,
                             (float)g_ascii_strtod(numbers[1], NULL),
                             .end = numbers[2] ? (float)g_ascii_strtod(numbers[2], NULL) : 0};
    notes[lane].held = notes[lane].position == 0;
    state->lanes[lane] = (SkinLane){&notes[lane], 1};
}

char *imported_draw(const Imported *imported, const char *words) {
    g_auto(GStrv) split = NULL;
    g_assert_true(g_shell_parse_argv(words, NULL, &split, NULL));
    SkinSetup setup = imported_setup();
    setup.data = split;
    setup.chosen = chosen;
    g_autoptr(SkinStateFlags) given = skin_state_flags_new();
    SkinState state = {0};
    SkinNote notes[LANE_COUNT];
    for (char **word = split; *word; word++) {
        bool is_timer = **word == '~';
        SkinNameKind kind = is_timer ? SKIN_TIMER : strchr(*word, '=') ? SKIN_NUMBER : SKIN_FLAG;
        if (g_str_has_prefix(*word, "note=") || g_str_has_prefix(*word, "long="))
            add_note(*word, &state, notes);
        else if (**word != '@' && !mode_from_name(*word, &setup.mode))
            skin_state_flags_read(given, NULL, kind, (char *[]){*word + is_timer, NULL});
    }
    setup.scene = skin_state_flags_extend(given, &play_names);
    g_assert_cmpint(setup.scene->name_count, ==, play_names.name_count);
    state.values = skin_state_flags_values(given);

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_load(imported->folder, &setup, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    g_autoptr(DrawList) list = draw_list_new();
    skin_draw(skin, &state, list);
    return describe_draw_list(list);
}
