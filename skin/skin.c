#include "skin/skin.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "skin/beatoraja/beatoraja.h"
#include "skin/beatoraja/pack.h"
#include "skin/compile/compile.h"
#include "skin/kinds.h"
#include "skin/lr2/in_place.h"

#include <string.h>

// A skin's folder may hold link loops, or be a whole home folder.
enum { DEEPEST_FOLDER = 8, MOST_ENTRIES = 20000 };

typedef struct {
    const char *root;
    GRegex *pattern;
    GPtrArray *found;
    int entries;
} Search;

// AeroBeat's patterns are written for Windows, so either separator may be meant.
static bool matches(const Search *search, const char *path) {
    g_autofree char *windows = g_strdelimit(g_strdup(path), "/", '\\');
    return g_utf8_validate(path, -1, NULL) && (g_regex_match(search->pattern, path, 0, NULL) ||
                                               g_regex_match(search->pattern, windows, 0, NULL));
}

static void search_folder(Search *search, const char *prefix, int depth) {
    g_autofree char *folder = g_build_filename(search->root, prefix, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries)) && search->entries++ < MOST_ENTRIES) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        g_autofree char *relative = g_strconcat(prefix, name, is_folder ? "/" : "", NULL);
        if (is_folder && depth < DEEPEST_FOLDER)
            search_folder(search, relative, depth + 1);
        else if (!is_folder && matches(search, relative))
            g_ptr_array_add(search->found, g_steal_pointer(&relative));
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv skin_choice_candidates(const SkinChoice *choice) {
    if (choice->labels)
        return g_strdupv((char **)choice->labels);
    if (choice->is_number)
        return g_strdupv((char *[]){(char *)choice->chosen, NULL});
    // The limit ends a pattern that would backtrack for ever.
    g_autofree char *whole = g_strdup_printf("(*LIMIT_MATCH=10000)^(?:%s)$", choice->pattern);
    g_autoptr(GRegex) pattern = g_regex_new(whole, G_REGEX_CASELESS, 0, NULL);
    Search search = {choice->folder, pattern, g_ptr_array_new(), 0};
    if (pattern)
        search_folder(&search, "", 0);
    if (search.found->len == 0)
        g_ptr_array_add(search.found, g_strdup(choice->chosen));
    g_ptr_array_sort(search.found, compare_paths);
    g_ptr_array_add(search.found, NULL);
    return (GStrv)g_ptr_array_free(search.found, FALSE);
}

Skin *skin_of(SkinProgram *program, BeatorajaSkin *foreign) {
    Skin skin = {program, foreign};
    return program || foreign ? g_memdup2(&skin, sizeof skin) : NULL;
}

static Skin *load(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                  Diagnostics *diagnostics) {
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    // A skin never meets a keyboard's lanes unless it has asked for them.
    SkinSetup usable = *setup;
    unsigned mode = 1U << setup->mode;
    if (!(mode & UNSAID_MODES) && !bytes && !(mode & skin_read_directives(path, setup).modes))
        usable.mode = MODE_7K;
    bool failed = false;
    g_autoptr(SkinProgram) program =
        skin_compile(path, bytes, size, &usable, diagnostics, reported, &failed);
    return failed ? NULL : skin_of(g_steal_pointer(&program), NULL);
}

Skin *skin_load(const char *path, const SkinSetup *setup, Diagnostics *diagnostics) {
    if (skin_is_beatoraja(path))
        return skin_of(NULL, beatoraja_skin_load(path, setup, diagnostics));
    if (skin_is_lr2(path))
        return lr2_skin_load(path, setup, diagnostics);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return load(path, NULL, 0, setup, diagnostics);
    const SkinScene *scene = scene_for_file(setup, "");
    g_autofree char *file = skin_find(path, scene, NULL);
    if (file)
        return load(file, NULL, 0, setup, diagnostics);
    diagnostics_error(diagnostics, (Place){.file = path}, "the folder has no %s.skin", scene->name);
    return NULL;
}

Skin *skin_load_bytes(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                      Diagnostics *diagnostics) {
    return load(path, bytes ? bytes : "", size, setup, diagnostics);
}

void skin_free(Skin *skin) {
    if (!skin)
        return;
    skin_program_free(skin->program);
    beatoraja_skin_free(skin->foreign);
    g_free(skin);
}

const SkinInfo *skin_info(const Skin *skin) {
    return skin->foreign ? beatoraja_skin_info(skin->foreign) : &skin->program->info;
}

bool skin_start(Skin *skin, const SkinState *state) {
    return !skin->foreign || beatoraja_skin_start(skin->foreign, state);
}

bool skin_prepare(Skin *skin, const SkinState *state) {
    return !skin->foreign || beatoraja_skin_prepare(skin->foreign, state);
}

void skin_draw(Skin *skin, const SkinState *state, DrawList *list) {
    if (skin->foreign)
        beatoraja_skin_draw(skin->foreign, state, list, NULL, NULL);
    else
        skin_program_draw(skin->program, state, list);
}

void skin_inspect(Skin *skin, const SkinState *state,
                  void (*visit)(void *data, const SkinElementView *view), void *data) {
    if (!skin->foreign) {
        skin_program_inspect(skin->program, state, visit, data);
        return;
    }
    g_autoptr(DrawList) list = draw_list_new();
    beatoraja_skin_draw(skin->foreign, state, list, visit, data);
}

void skin_find_notes(Skin *skin, const SkinState *state, float position,
                     DrawRect boxes[LANE_COUNT]) {
    SkinNote note = {.kind = SKIN_NOTE_PLAIN, .position = position};
    SkinState probe = *state;
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        probe.lanes[lane] = (SkinLane){&note, 1};
        boxes[lane] = (DrawRect){0};
    }
    if (skin->foreign)
        beatoraja_skin_find_notes(skin->foreign, &probe, boxes);
    else
        skin_program_find_notes(skin->program, &probe, boxes);
}

bool skin_has_failed(const Skin *skin) {
    return skin->foreign && beatoraja_skin_has_failed(skin->foreign);
}

Diagnostics *skin_problems(Skin *skin) {
    return skin->foreign ? beatoraja_skin_problems(skin->foreign) : NULL;
}

bool skin_can_show(const Skin *skin, const SkinState *state) {
    return !skin->foreign || beatoraja_skin_can_show(skin->foreign, state);
}

bool skin_hit(const Skin *skin, DrawPoint point, SkinHit *hit) {
    return skin->foreign ? beatoraja_skin_hit(skin->foreign, point, hit)
                         : skin_program_hit(skin->program, point, hit);
}

bool skin_press(Skin *skin, DrawPoint point, SkinPress press) {
    return skin->foreign && beatoraja_skin_press(skin->foreign, point, press);
}

bool skin_take_hit(Skin *skin, SkinHit *hit) {
    return skin->foreign && beatoraja_skin_take_hit(skin->foreign, hit);
}

// ---- Finding a skin's file ----

static char *find_in_folder(const char *folder, const SkinScene *scene) {
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    g_autofree char *name = g_strconcat(scene->name, ".skin", NULL);
    return file_finder_find(finder, name, (const char *[]){".abskin", NULL});
}

char *skin_find(const char *skin, const SkinScene *scene, const char *const *skin_folders) {
    if (g_file_test(skin, G_FILE_TEST_IS_REGULAR))
        return g_strdup(skin);
    char *path = find_in_folder(skin, scene);
    for (; !path && skin_folders && *skin_folders; skin_folders++) {
        g_autofree char *folder = g_build_filename(*skin_folders, skin, NULL);
        path = find_in_folder(folder, scene);
    }
    return path;
}

bool skin_is_beatoraja(const char *path) {
    return (file_has_extension(path, ".luaskin") || file_has_extension(path, ".json")) &&
           !g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool skin_is_lr2(const char *path) {
    return file_has_extension(path, ".lr2skin") && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool skin_is_foreign(const char *path) {
    return skin_is_beatoraja(path) || skin_is_lr2(path);
}

static char *find_in_pack(const char *place, const SkinScene *scene, Mode mode,
                          const SkinSetup *setup) {
    char *path = skin_is_lr2(place) ? NULL : beatoraja_skin_find(place, scene, mode, setup);
    return path || !scene->has_lanes ? path : lr2_skin_find(place, mode, setup->skin_folders);
}

char *skin_find_foreign(const char *skin, const SkinScene *scene, Mode mode,
                        const SkinSetup *setup) {
    if (g_file_test(skin, G_FILE_TEST_IS_DIR) ||
        (skin_is_foreign(skin) && g_file_test(skin, G_FILE_TEST_EXISTS)))
        return find_in_pack(skin, scene, mode, setup);
    char *path = NULL;
    for (const char *const *skins = setup->skin_folders; !path && skins && *skins; skins++) {
        g_autofree char *installed = g_build_filename(*skins, skin, NULL);
        if (g_file_test(installed, G_FILE_TEST_IS_DIR) || skin_is_foreign(installed))
            path = find_in_pack(installed, scene, mode, setup);
    }
    return path;
}

char *skin_key(const char *path, const char *const *skin_folders) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    bool is_foreign = skin_is_foreign(path);
    g_autofree char *folder =
        is_foreign ? skin_pack_root(path, skin_folders) : g_path_get_dirname(absolute);
    g_autofree char *folder_name = g_path_get_basename(folder);
    const char *name = file_path_under(absolute, folder);
    int length = (int)(is_foreign ? strlen(name) : strcspn(name, "."));
    return g_strdelimit(g_strdup_printf("%s/%.*s", folder_name, length, name), "\\", '/');
}

const SkinScene *skin_scene_of(const char *path, const SkinSetup *setup) {
    if (skin_is_beatoraja(path)) {
        g_autoptr(Skin) skin = skin_load(path, setup, NULL);
        return skin ? skin_info(skin)->scene : scene_for_file(setup, path);
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || skin_is_lr2(path))
        return scene_for_file(setup, "");
    return skin_read_directives(path, setup).scene;
}
