#include "skin/check.h"

#include "skin/compile/compile.h"
#include "skin/kinds.h"
#include "skin/lr2/in_place.h"

#include <string.h>

// Each variant is a whole load, so a skin with very many gets only the first ones checked.
enum { MOST_VARIANTS = 300, MOST_STEPS = 3 * LIMIT_SKIN_STEPS };

typedef struct {
    const char *path;
    const SkinSetup *callers;
    SkinSetup setup;
    Diagnostics *diagnostics;
    GHashTable *reported;
    const char *title, *label; // the one option that is not at its default
    int variants;
    size_t steps;
    bool failed;
} Checker;

static const char *chosen(void *data, const char *title) {
    const Checker *checker = data;
    return g_strcmp0(title, checker->title) == 0 ? checker->label : NULL;
}

static const char *translate(void *data, const char *label) {
    const SkinSetup *setup = ((const Checker *)data)->callers;
    return setup->translate ? setup->translate(setup->data, label) : NULL;
}

static void depends_on(void *data, const char *path) {
    const SkinSetup *setup = ((const Checker *)data)->callers;
    if (setup->depends_on)
        setup->depends_on(setup->data, path);
}

static void check_lanes(Checker *checker, const SkinProgram *skin) {
    Mode mode = checker->setup.mode;
    if (!skin->info.scene->has_lanes || !skin->expects_notes)
        return;
    g_autoptr(GString) lanes = g_string_new(NULL);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        if (mode_has_lane(mode, lane) && !(skin->info.drawn_lanes & lane_bit(lane)))
            g_string_append_printf(lanes, "%s%d", lanes->len ? ", " : "", lane);
    }
    if (lanes->len > 0 && g_hash_table_add(checker->reported, g_strdup(lanes->str)))
        diagnostics_warn(checker->diagnostics, (Place){.file = checker->path},
                         "%s %s of %s %s never drawn; a lane needs note(index: N) {x: ..., y: ...}",
                         strchr(lanes->str, ',') ? "lanes" : "lane", lanes->str, mode_name(mode),
                         strchr(lanes->str, ',') ? "are" : "is");
}

// A skin is not held to a keyboard mode that only the skin beneath it has asked for.
static bool serves(const SkinProgram *skin, Mode mode) {
    unsigned modes = skin->info.modes & (skin->info.inherits_modes ? UNSAID_MODES : ~0U);
    return (modes >> mode) & 1U;
}

static SkinProgram *load_variant(Checker *checker) {
    bool failed = false;
    SkinProgram *skin = skin_compile(checker->path, NULL, 0, &checker->setup, checker->diagnostics,
                                     checker->reported, &failed);
    checker->failed |= failed;
    checker->variants++;
    checker->steps += skin->steps;
    if (!failed)
        check_lanes(checker, skin);
    return skin;
}

static void check_variant(Checker *checker) {
    if (checker->variants < MOST_VARIANTS && checker->steps < MOST_STEPS)
        skin_program_free(load_variant(checker));
}

// 7 keys, unless the skin is not made for them.
static Mode usual_mode(const Checker *checker) {
    unsigned modes = skin_read_directives(checker->path, &checker->setup).modes;
    return !modes || (modes >> MODE_7K) & 1U ? MODE_7K : (Mode)g_bit_nth_msf(modes, -1);
}

Skin *skin_check(const char *path, const SkinSetup *setup, Diagnostics *diagnostics) {
    if (skin_is_beatoraja(path))
        return skin_of(NULL, beatoraja_skin_check(path, setup, diagnostics));
    if (skin_is_lr2(path))
        return lr2_skin_check(path, setup, diagnostics);
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Checker checker = {path, .callers = setup, .diagnostics = diagnostics, .reported = reported};
    checker.setup = (SkinSetup){setup->scene,
                                setup->scenes,
                                MODE_7K,
                                .host = setup->host,
                                .skin_folders = setup->skin_folders,
                                .files = setup->files,
                                .data = &checker,
                                .chosen = chosen,
                                .translate = translate,
                                .depends_on = depends_on};
    Mode usual = checker.setup.mode = usual_mode(&checker);
    g_autoptr(SkinProgram) skin = load_variant(&checker);
    const SkinInfo *info = &skin->info;

    bool names_modes = (info->modes & UNSAID_MODES) != UNSAID_MODES ||
                       (info->modes != UNSAID_MODES && !info->inherits_modes);
    for (Mode mode = 0; mode < MODE_COUNT && (info->varies_by_mode || names_modes); mode++) {
        checker.setup.mode = mode;
        // Five keys are seven without the last two, so a plain skin has nothing new to show there.
        bool is_new = mode != usual && (info->varies_by_mode || mode != MODE_5K);
        if (is_new && serves(skin, mode))
            check_variant(&checker);
    }
    checker.setup.mode = usual;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (const SkinChoice *choice = info->choices; choice < info->choices + info->choice_count;
         choice++) {
        checker.title = choice->title;
        for (int i = 1; choice->labels && choice->labels[i]; i++) {
            checker.label = choice->labels[i];
            check_variant(&checker);
        }
        for (int end = 0; choice->is_number && end < 2; end++) {
            checker.label = g_ascii_dtostr(number, sizeof number, end ? choice->max : choice->min);
            check_variant(&checker);
        }
    }
    return checker.failed ? NULL : skin_of(g_steal_pointer(&skin), NULL);
}
