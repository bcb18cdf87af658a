#include "takeover/other_skins.h"

#include "base/files.h"
#include "library/install/install.h"
#include "skin/catalog.h"
#include "skin/lr2/import.h"
#include "takeover/written_path.h"

// By the number that both programs give a screen. We draw no others with their skins.
static const struct {
    int type;
    const char *scene;
    Mode mode;
} SCREENS[] = {
    {0, "play", MODE_7K},    {1, "play", MODE_5K},   {2, "play", MODE_14K},  {3, "play", MODE_10K},
    {4, "play", MODE_9K},    {5, "select", MODE_7K}, {6, "decide", MODE_7K}, {7, "result", MODE_7K},
    {15, "course", MODE_7K}, {16, "play", MODE_24K}, {17, "play", MODE_48K},
};

typedef struct {
    const OtherGame *game;
    const TakeoverRequest *request;
    Takeover *takeover;
    GHashTable *homes; // of the packs, by their real path there; NULL for one that failed
    GHashTable *done;  // the skins whose options are taken
} SkinMover;

static bool is_cancelled(const SkinMover *mover) {
    return mover->request->cancelled && *mover->request->cancelled;
}

static void take_pack(SkinMover *mover, const char *folder) {
    const TakeoverRequest *request = mover->request;
    Taken *packs = &mover->takeover->taken[TAKEN_SKIN_PACKS];
    g_auto(InstallResult) result = {0};
    g_autoptr(GError) error = NULL;
    if (!install_skin_pack(request->library, folder, request->cancelled, &result, &error))
        other_game_miss(mover->game, folder, "the skins cannot be copied: %s", error->message);
    else if (result.new_files == 0)
        packs->known++;
    else
        g_ptr_array_add(packs->names, g_filename_display_basename(result.destination));
    packs->added = packs->names->len;
    g_hash_table_insert(mover->homes, file_real_path(folder), g_steal_pointer(&result.destination));
}

// The installed copy of a skin's file. One that is in no pack is used where it is.
static char *find_copy(const SkinMover *mover, const char *written, GError **error) {
    g_autofree char *path =
        written_path_find(mover->game->root, written, G_FILE_TEST_IS_REGULAR, error);
    GHashTableIter packs;
    g_hash_table_iter_init(&packs, mover->homes);
    for (void *folder = NULL, *home = NULL; path && g_hash_table_iter_next(&packs, &folder, &home);)
        if (home && file_path_under(path, folder))
            return g_build_filename(home, file_path_under(path, folder), NULL);
    return g_steal_pointer(&path);
}

static void add_choice(const SkinMover *mover, const char *path, const char *title,
                       const char *value) {
    TakenSetting setting = {.skin = skin_key(path, mover->request->skins->skin_folders),
                            .title = g_strdup(title),
                            .value = g_strdup(value)};
    g_array_append_val(mover->takeover->settings, setting);
}

static void take_lr2_choices(const SkinMover *mover, const char *path, const GArray *choices) {
    g_autoptr(Lr2Import) import =
        lr2_import_in_place(path, mover->request->skins->skin_folders, NULL);
    for (guint i = 0; import && i < choices->len; i++) {
        const OtherChoice *choice = &g_array_index(choices, OtherChoice, i);
        Lr2Answer answer = choice->value ? lr2_import_file_choice(import, choice->title,
                                                                  choice->place, choice->value)
                                         : lr2_import_option(import, choice->option);
        if (answer.title && !answer.is_default)
            add_choice(mover, path, answer.title, answer.label);
        else if (choice->value && lr2_import_has_number(import, choice->title))
            add_choice(mover, path, choice->title, choice->value);
    }
}

static const char *stored_value(void *values, const char *title) {
    return g_hash_table_lookup(values, title);
}

// The skin itself turns beatoraja's numbers into labels. Only what is not its default is kept.
static void take_beatoraja_choices(const SkinMover *mover, const char *path,
                                   const GArray *choices) {
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < choices->len; i++) {
        const OtherChoice *choice = &g_array_index(choices, OtherChoice, i);
        if (choice->title)
            g_hash_table_insert(values, choice->title,
                                choice->value ? g_strdup(choice->value)
                                              : g_strdup_printf("op:%d", choice->option));
    }
    SkinSetup setup = *mover->request->skins;
    g_autoptr(Skin) plain = skin_load(path, &setup, NULL);
    setup.data = values;
    setup.chosen = stored_value;
    g_autoptr(Skin) set = plain ? skin_load(path, &setup, NULL) : NULL;
    for (int i = 0; set && i < MIN(skin_info(set)->choice_count, skin_info(plain)->choice_count);
         i++) {
        const SkinChoice *choice = &skin_info(set)->choices[i];
        if (g_hash_table_contains(values, choice->title) &&
            !g_str_equal(choice->chosen, skin_info(plain)->choices[i].chosen))
            add_choice(mover, path, choice->title, choice->chosen);
    }
}

static void choose_for_screen(const SkinMover *mover, const OtherSkin *skin, const char *path,
                              size_t screen) {
    g_auto(SkinEntry) entry = {0};
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    TakenSetting setting = {0};
    if (!skin_catalog_read(path, mover->request->skins, &entry, flaws)) {
        const Diagnostic *first = diagnostics_first_error(flaws);
        other_game_miss(mover->game, skin->path, "the skin is not chosen: %s",
                        first ? first->message : "it cannot be read");
    } else if (!g_str_equal(entry.scene->name, SCREENS[screen].scene) ||
               (entry.scene->has_lanes && !(entry.modes & 1U << SCREENS[screen].mode))) {
        other_game_miss(mover->game, skin->path,
                        "the skin is not chosen: it is for another screen");
    } else if (setting_find_skin(SCREENS[screen].scene, SCREENS[screen].mode, &setting.id)) {
        setting.value = g_steal_pointer(&entry.name);
        g_array_append_val(mover->takeover->settings, setting);
    }
}

static void take_skin(SkinMover *mover, const OtherSkin *skin) {
    size_t screen = 0;
    while (screen < G_N_ELEMENTS(SCREENS) && SCREENS[screen].type != skin->type)
        screen++;
    bool is_in_use = screen < G_N_ELEMENTS(SCREENS);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = find_copy(mover, skin->path, &error);
    if (!path && is_in_use)
        other_game_miss(mover->game, skin->path, "the skin is not chosen: %s", error->message);
    if (path && is_in_use)
        choose_for_screen(mover, skin, path, screen);
    if (path && skin->choices->len > 0 && g_hash_table_add(mover->done, g_strdup(path)))
        (skin_is_lr2(path) ? take_lr2_choices : take_beatoraja_choices)(mover, path, skin->choices);
}

void other_skins_take(const OtherGame *game, const TakeoverRequest *request, Takeover *takeover) {
    g_autoptr(GHashTable) homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SkinMover mover = {game, request, takeover, homes, done};
    g_autoptr(GPtrArray) packs = other_game_list(game->skin_shelf, "");
    for (guint i = 0; i < packs->len && !is_cancelled(&mover); i++)
        if (skin_catalog_is_pack(packs->pdata[i], request->skins))
            take_pack(&mover, packs->pdata[i]);
    for (guint i = 0; i < game->skins->len && !is_cancelled(&mover); i++)
        take_skin(&mover, &g_array_index(game->skins, OtherSkin, i));
}
