#include "skin/beatoraja/beatoraja.h"

#include "base/files.h"
#include "base/limits.h"
#include "skin/beatoraja/json.h"
#include "skin/beatoraja/layout.h"
#include "skin/beatoraja/modules.h"
#include "skin/beatoraja/script_files.h"
#include "skin/compile/compile.h"

#include <string.h>

enum { MOST_WAITING_PRESSES = 16, USUAL_TARGETS = 256 };

static const SandboxTask LOADING = {"loading", LIMIT_LUA_LOAD_MS};
static const SandboxTask FRAME = {"a frame", LIMIT_LUA_FRAME_MS};

// The scenes that such skins can draw, and when a screen has more to tell than they know of.
static const struct {
    const char *scene, *beyond_it;
} SCENES[] = {
    {"play", "paused"},
    {"select", "panel"},
    {"decide", "false"},
    {"result", "save_problem"},
    {"course", "!over || save_problem"},
};

// One run of the skin's script, and all that it made.
typedef struct {
    BeatorajaSkin *skin;
    SkinInfo info;
    SkinHost host;
    SkinPack *pack;
    SkinStorage *storage;
    Properties *properties;
    Sources *sources;
    Sandbox *sandbox;
    bool builds; // else it reads the header alone
    GArray *polled;
    SkinLayout layout;
} ScriptRun;

typedef struct {
    MouseTarget target;
    double value; // an action's step, or a slider's place
} WaitingPress;

struct BeatorajaSkin {
    char *path;
    SkinSetup setup; // owns its folders
    SkinInfo info;
    ScriptRun *header, *whole;
    Diagnostics *problems;
    bool has_pictures, has_failed;
    Pool pool;
    const Expr *beyond_it;
    int scrollbar; // the button that the screen drags by itself

    Drawing drawing;      // of the latest frame
    DrawRect *note_boxes; // during beatoraja_skin_find_notes()
    GArray *targets, *presses;
    int64_t frames, late_us;
};

// ---- Running the script ----

static void push_skin_table(lua_State *lua, const ScriptRun *run, OwnOptions options) {
    const char *path = run->skin->path;
    Place whole = {.file = path};
    if (file_has_extension(path, ".json")) {
        json_skin_push(lua, path,
                       &(JsonSkinSetup){run->pack, options.chosen, options.chosen_count});
        if (lua_istable(lua, -1) && !json_skin_place(lua, -1).file) // a list of branches
            lua_rawgeti(lua, -1, 1);
    } else {
        size_t size = 0;
        const char *source = skin_pack_read(run->pack, path, &size);
        if (!source)
            sandbox_raise(lua, whole, "the file cannot be read");
        if (!sandbox_compile(lua, source, size, whole))
            lua_error(lua);
        lua_call(lua, 0, 1);
    }
    if (!lua_istable(lua, -1))
        sandbox_raise(lua, whole, "this is no skin: it gives no table");
}

// The script runs twice in one state: for its header, and then with the player's choices.
static void run_script(lua_State *lua, void *data) {
    ScriptRun *run = data;
    const BeatorajaSkin *skin = run->skin;
    Place place = {.file = skin->path};
    script_files_install(lua, run->pack, run->storage);
    modules_install(lua, &(ModuleSetup){run->properties, run->sources, &run->host,
                                        .is_in_play = run->info.scene->has_lanes,
                                        .are_global = file_has_extension(skin->path, ".json")});
    push_skin_table(lua, run, (OwnOptions){0});
    header_read(lua, lua_gettop(lua), &skin->setup, place, &run->info);
    OwnOptions options =
        header_choose(lua, lua_gettop(lua), &skin->setup, run->pack, run->properties, &run->info);
    if (!run->builds)
        return;

    lua_newtable(lua);
    int cache = lua_gettop(lua);
    push_skin_table(lua, run, options);
    SkinReader reader = {lua,
                         lua_gettop(lua),
                         cache,
                         skin->path,
                         run->info.scene,
                         options,
                         run->pack,
                         run->properties,
                         run->sources,
                         .lanes = {header_mode(&run->info), .regions = 1},
                         .polled = run->polled};
    header_read_measures(lua, reader.skin, &run->info);
    run->layout = layout_read(&reader);
    run->info.element_count = run->layout.count;
    lua_settop(lua, 0);
    lua_gc(lua, LUA_GCCOLLECT, 0);
}

static void run_free(ScriptRun *run) {
    if (!run)
        return;
    sandbox_free(run->sandbox);
    sources_free(run->sources);
    properties_free(run->properties);
    skin_storage_free(run->storage);
    skin_pack_free(run->pack);
    g_array_unref(run->polled);
    g_free(run);
}

// Until the header has said which scene it is, the script sees `scene`.
static ScriptRun *run_new(BeatorajaSkin *skin, const SkinScene *scene, bool builds) {
    const char *storage = skin->setup.storage_folder;
    ScriptRun *run = g_new0(ScriptRun, 1);
    run->skin = skin;
    run->builds = builds;
    run->info = (SkinInfo){scene, .title = "", .author = ""};
    run->host = builds ? skin->setup.host : (SkinHost){0};
    run->pack = skin_pack_new(skin->path, &skin->setup);
    g_autofree char *folder =
        storage ? g_build_filename(storage, skin_pack_name(run->pack), NULL) : NULL;
    run->storage = skin_storage_new(folder, builds);
    run->properties = properties_new(scene, &run->info);
    run->sources = sources_new(run->pack, &run->host, skin->problems);
    run->sandbox = sandbox_new(skin->path, LIMIT_LUA_MEMORY, skin->problems);
    run->polled = g_array_new(FALSE, FALSE, sizeof(int));
    return run;
}

static const char *beyond_scene(const SkinScene *scene) {
    for (size_t i = 0; i < G_N_ELEMENTS(SCENES); i++) {
        if (g_str_equal(SCENES[i].scene, scene->name))
            return SCENES[i].beyond_it;
    }
    return NULL;
}

BeatorajaSkin *beatoraja_skin_load(const char *path, const SkinSetup *setup,
                                   Diagnostics *diagnostics) {
    g_autoptr(BeatorajaSkin) skin = g_new0(BeatorajaSkin, 1);
    skin->path = g_strdup(path);
    skin->setup = *setup;
    skin->setup.skin_folders = (const char *const *)g_strdupv((char **)setup->skin_folders);
    skin->setup.storage_folder = g_strdup(setup->storage_folder);
    skin->problems = diagnostics_new();
    skin->pool = pool_new();
    skin->targets = g_array_sized_new(FALSE, FALSE, sizeof(MouseTarget), USUAL_TARGETS);
    skin->presses = g_array_new(FALSE, FALSE, sizeof(WaitingPress));
    if (setup->depends_on)
        setup->depends_on(setup->data, path);
    g_autoptr(GError) error = NULL;
    g_autofree char *readable = file_read(path, LIMIT_TEXT_BYTES, NULL, &error);
    if (!readable) {
        diagnostics_add_gerror(diagnostics, path, error);
        return NULL;
    }

    ScriptRun *run = skin->header = run_new(skin, scene_for_file(setup, path), false);
    properties_update(run->properties, NULL);
    if (!sandbox_run(run->sandbox, LOADING, run_script, run)) {
        diagnostics_append(diagnostics, skin->problems);
        return NULL;
    }
    diagnostics_clear(skin->problems); // the same will come up when it is built
    skin->info = run->info;
    const SkinScene *scene = skin->setup.scene = skin->info.scene;
    skin->beyond_it =
        compile_expression(beyond_scene(scene), EXPRESSION_CONDITION, scene, &skin->pool);
    skin->scrollbar = names_find(scene_names(scene), SKIN_BUTTON, "scrollbar", NO_INDEX);
    return g_steal_pointer(&skin);
}

void beatoraja_skin_free(BeatorajaSkin *skin) {
    if (!skin)
        return;
    run_free(skin->whole);
    run_free(skin->header);
    g_array_unref(skin->targets);
    g_array_unref(skin->presses);
    pool_clear(&skin->pool);
    diagnostics_free(skin->problems);
    g_strfreev((char **)skin->setup.skin_folders);
    g_free((char *)skin->setup.storage_folder);
    g_free(skin->path);
    g_free(skin);
}

static void build(BeatorajaSkin *skin, const SkinState *state) {
    ScriptRun *run = skin->whole = run_new(skin, skin->info.scene, true);
    properties_update(run->properties, state);
    skin->has_failed = !sandbox_run(run->sandbox, LOADING, run_script, run);
    if (!skin->has_failed)
        skin->info = run->info;
}

bool beatoraja_skin_prepare(BeatorajaSkin *skin, const SkinState *state) {
    if (!skin->whole)
        build(skin, state);
    if (!skin->has_failed && !skin->has_pictures)
        skin->has_pictures = sources_take_pictures(skin->whole->sources);
    return skin->has_failed || skin->has_pictures;
}

bool beatoraja_skin_start(BeatorajaSkin *skin, const SkinState *state) {
    if (!beatoraja_skin_prepare(skin, state)) {
        sources_finish_pictures(skin->whole->sources);
        skin->has_pictures = true;
    }
    return !skin->has_failed;
}

const SkinInfo *beatoraja_skin_info(const BeatorajaSkin *skin) {
    return &skin->info;
}

bool beatoraja_skin_has_failed(const BeatorajaSkin *skin) {
    return skin->has_failed;
}

Diagnostics *beatoraja_skin_problems(BeatorajaSkin *skin) {
    return skin->problems;
}

bool beatoraja_skin_can_show(const BeatorajaSkin *skin, const SkinState *state) {
    return !skin->beyond_it ||
           expr_number(skin->beyond_it, &(Inputs){.values = state->values}) == 0;
}

// ---- A frame ----

typedef struct {
    BeatorajaSkin *skin;
    void (*visit)(void *data, const SkinElementView *view);
    void *data;
} FrameJob;

static void answer_presses(lua_State *lua, BeatorajaSkin *skin) {
    for (guint i = 0; i < skin->presses->len; i++) {
        const WaitingPress *press = &g_array_index(skin->presses, WaitingPress, i);
        if (press->target.kind == TARGET_SLIDER)
            live_drag(lua, skin->whole->properties, press->target.live, press->value);
        else
            live_fire(lua, skin->whole->properties, press->target.live, (int)press->value, 0);
    }
    g_array_set_size(skin->presses, 0);
}

static void run_frame(lua_State *lua, void *data) {
    const FrameJob *job = data;
    BeatorajaSkin *skin = job->skin;
    skin->drawing.lua = lua;
    answer_presses(lua, skin);
    properties_run_own(lua, skin->whole->properties);
    layout_draw(&skin->whole->layout, &skin->drawing, job->visit, job->data);
}

// A skin that is slow in every frame would spoil a play as surely as one that hangs.
static bool keeps_up(BeatorajaSkin *skin) {
    int64_t over_us =
        sandbox_spent_us(skin->whole->sandbox) - LIMIT_LUA_USUAL_FRAME_MS * (int64_t)1000;
    skin->late_us = MAX(skin->late_us + over_us, 0);
    if (skin->late_us <= LIMIT_LUA_LATE_MS * (int64_t)1000)
        return true;
    diagnostics_error(
        skin->problems, (Place){.file = skin->path},
        "frames keep taking too long (the limit is %d ms each, and %d ms over in all)",
        LIMIT_LUA_USUAL_FRAME_MS, LIMIT_LUA_LATE_MS);
    return false;
}

void beatoraja_skin_draw(BeatorajaSkin *skin, const SkinState *state, DrawList *list,
                         void (*visit)(void *data, const SkinElementView *view), void *data) {
    bool runs = beatoraja_skin_start(skin, state);
    draw_list_clear(list, skin->info.width, skin->info.height);
    g_array_set_size(skin->targets, 0);
    if (!runs)
        return;
    ScriptRun *run = skin->whole;
    properties_update(run->properties, state);
    skin->drawing = (Drawing){NULL,
                              run->properties,
                              run->sources,
                              &run->host,
                              state,
                              list,
                              .targets = skin->targets,
                              .note_boxes = skin->note_boxes};
    drawing_begin(&skin->drawing);
    // Scripts finish setting themselves up in their first frame, and fonts are opened in it.
    bool is_first = skin->frames++ == 0;
    skin->has_failed = !sandbox_run(run->sandbox, is_first ? LOADING : FRAME, run_frame,
                                    &(FrameJob){skin, visit, data}) ||
                       (!is_first && !keeps_up(skin));
    if (skin->has_failed) {
        draw_list_clear(list, skin->info.width, skin->info.height);
        g_array_set_size(skin->targets, 0);
    }
    skin_storage_save(run->storage);
}

void beatoraja_skin_find_notes(BeatorajaSkin *skin, const SkinState *state, DrawRect *boxes) {
    g_autoptr(DrawList) list = draw_list_new();
    skin->note_boxes = boxes;
    beatoraja_skin_draw(skin, state, list, NULL, NULL);
    skin->note_boxes = NULL;
}

// ---- The mouse ----

// Moves `point` into the skin's coordinates.
static const MouseTarget *target_at(const BeatorajaSkin *skin, DrawPoint *point,
                                    bool sliders_only) {
    if (skin->targets->len > 0)
        *point = drawing_unmap(&skin->drawing, *point);
    for (guint i = skin->targets->len; i-- > 0;) {
        const MouseTarget *target = &g_array_index(skin->targets, MouseTarget, i);
        if (region_contains(target->region, *point) &&
            (!sliders_only || target->kind == TARGET_SLIDER))
            return target;
    }
    return NULL;
}

// From the top left, 0 to 1 each way.
static DrawPoint place_within(const MouseTarget *target, DrawPoint point) {
    Region box = target->region;
    return (DrawPoint){box.w > 0 ? (point.x - box.x) / box.w : 0,
                       box.h > 0 ? 1 - (point.y - box.y) / box.h : 0};
}

static float slider_value(const MouseTarget *target, DrawPoint point) {
    DrawPoint within = place_within(target, point);
    const float values[] = {[SLIDES_UP] = 1 - within.y,
                            [SLIDES_RIGHT] = within.x,
                            [SLIDES_DOWN] = within.y,
                            [SLIDES_LEFT] = 1 - within.x};
    return values[target->manner];
}

static bool is_scrollbar(const BeatorajaSkin *skin, const MouseTarget *target) {
    return target->kind == TARGET_SLIDER && skin->scrollbar != NO_SLOT &&
           live_button(target->live) == skin->scrollbar;
}

bool beatoraja_skin_hit(const BeatorajaSkin *skin, DrawPoint point, SkinHit *hit) {
    const MouseTarget *target = target_at(skin, &point, false);
    if (!target)
        return false;
    *hit = target->kind == TARGET_SCREEN ? target->hit : (SkinHit){-1, -1, -1, -1, {0, 0}};
    hit->within = place_within(target, point);
    if (is_scrollbar(skin, target)) {
        hit->button = skin->scrollbar;
        hit->within.x = hit->within.y = slider_value(target, point);
    }
    return true;
}

static int step_of(const MouseTarget *target, DrawPoint point, SkinPress press) {
    enum { BY_BUTTON, BY_BUTTON_REVERSED, BY_SIDE, BY_HEIGHT };
    DrawPoint within = place_within(target, point);
    bool goes_on = target->manner == BY_SIDE ? within.x >= 0.5F
                   : target->manner == BY_HEIGHT
                       ? within.y <= 0.5F
                       : (press == SKIN_PRESS_LEFT) == (target->manner != BY_BUTTON_REVERSED);
    return goes_on ? 1 : -1;
}

bool beatoraja_skin_press(BeatorajaSkin *skin, DrawPoint point, SkinPress press) {
    const MouseTarget *target = target_at(skin, &point, press == SKIN_PRESS_DRAG);
    if (!target || target->kind == TARGET_SCREEN || is_scrollbar(skin, target))
        return false;
    WaitingPress waiting = {*target, target->kind == TARGET_SLIDER
                                         ? slider_value(target, point)
                                         : (double)step_of(target, point, press)};
    if (skin->presses->len < MOST_WAITING_PRESSES)
        g_array_append_val(skin->presses, waiting);
    return true;
}

bool beatoraja_skin_take_hit(BeatorajaSkin *skin, SkinHit *hit) {
    return skin->whole && !skin->has_failed && properties_take_hit(skin->whole->properties, hit);
}

// ---- Finding a pack's skin for a scene ----

static bool is_for(const char *path, const SkinSetup *setup) {
    g_autoptr(BeatorajaSkin) skin = beatoraja_skin_load(path, setup, NULL);
    return skin && (skin->info.modes >> setup->mode & 1U);
}

// Only running a file tells what it is for, so those whose names fit are tried first.
static int likelihood(const char *path, const SkinScene *scene, Mode mode) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *keys = g_strndup(mode_name(mode), strlen(mode_name(mode)) - 1);
    return 2 * (strstr(lower, scene->has_lanes ? keys : scene->name) != NULL) +
           file_has_extension(path, ".luaskin");
}

char *beatoraja_skin_find(const char *place, const SkinScene *scene, Mode mode,
                          const SkinSetup *setup) {
    enum { LIKELIEST = 3 };
    SkinSetup trial = {scene, .mode = mode, .skin_folders = setup->skin_folders};
    bool is_file = skin_is_beatoraja(place);
    if (!beyond_scene(scene))
        return NULL;
    if (is_file && is_for(place, &trial))
        return g_strdup(place);
    g_autofree char *root = is_file ? skin_pack_root(place, setup->skin_folders) : g_strdup(place);
    g_auto(GStrv) entries = skin_pack_entries(root);
    // All of them together have the time of one load, and at most one more runs past it.
    int64_t end_us = g_get_monotonic_time() + LIMIT_LUA_LOAD_MS * (int64_t)1000;
    for (int rank = LIKELIEST; rank >= 0; rank--) {
        for (char **entry = entries; *entry && g_get_monotonic_time() < end_us; entry++) {
            if (skin_is_beatoraja(*entry) && likelihood(*entry, scene, mode) == rank &&
                is_for(*entry, &trial))
                return g_strdup(*entry);
        }
    }
    return NULL;
}

// ---- Checking ----

// Each variant is a whole load, so a skin with very many gets only the first ones checked.
enum { MOST_VARIANTS = 300, LONGEST_CHECK_US = 20 * G_USEC_PER_SEC };

typedef struct {
    const char *title, *label; // the one choice that is not at its default
    const SkinSetup *callers;
    Diagnostics *diagnostics;
    GHashTable *reported;
    bool has_failed;
} VariantCheck;

static const char *varied_choice(void *data, const char *title) {
    const VariantCheck *check = data;
    return g_strcmp0(title, check->title) == 0 ? check->label : NULL;
}

static void tell_of_file(void *data, const char *path) {
    const SkinSetup *setup = ((const VariantCheck *)data)->callers;
    if (setup->depends_on)
        setup->depends_on(setup->data, path);
}

static void call_each_function(lua_State *lua, void *data) {
    const ScriptRun *run = data;
    for (guint i = 0; i < run->polled->len; i++)
        live_truth(lua, run->properties, (Live){.function = g_array_index(run->polled, int, i)});
}

static void report_new(VariantCheck *check, const Diagnostics *problems) {
    for (size_t i = 0; i < diagnostics_count(problems); i++) {
        const Diagnostic *problem = diagnostics_get(problems, i);
        if (!g_hash_table_add(check->reported, diagnostic_format(problem)))
            continue;
        g_autofree char *note =
            check->title ? g_strdup_printf(" (with '%s' set to '%s')", check->title, check->label)
                         : g_strdup("");
        check->has_failed |= problem->severity == SEVERITY_ERROR;
        (problem->severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warn)(
            check->diagnostics, problem->place, "%s%s", problem->message, note);
    }
}

static BeatorajaSkin *check_variant(const char *path, VariantCheck *check) {
    SkinSetup setup = *check->callers;
    setup.data = check;
    setup.chosen = varied_choice;
    setup.depends_on = tell_of_file;
    setup.storage_folder = NULL;
    g_autoptr(Diagnostics) problems = diagnostics_new();
    BeatorajaSkin *skin = beatoraja_skin_load(path, &setup, problems);
    if (skin && beatoraja_skin_start(skin, NULL))
        sandbox_run(skin->whole->sandbox, LOADING, call_each_function, skin->whole);
    report_new(check, skin ? skin->problems : problems);
    if (skin)
        skin->setup.depends_on = NULL;
    return skin;
}

BeatorajaSkin *beatoraja_skin_check(const char *path, const SkinSetup *setup,
                                    Diagnostics *diagnostics) {
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    VariantCheck check = {.callers = setup, .diagnostics = diagnostics, .reported = reported};
    g_autoptr(BeatorajaSkin) skin = check_variant(path, &check);
    int64_t end_us = g_get_monotonic_time() + LONGEST_CHECK_US;
    int count = check.has_failed ? 0 : skin->info.choice_count, variants = 0;
    for (int i = 0; i < count; i++) {
        const SkinChoice *choice = &skin->info.choices[i];
        check.title = choice->title;
        for (const char *const *label = choice->labels; label && *label; label++) {
            check.label = *label;
            if (*label != choice->chosen && !g_str_equal(*label, RANDOM_LABEL) &&
                variants++ < MOST_VARIANTS && g_get_monotonic_time() < end_us)
                beatoraja_skin_free(check_variant(path, &check));
        }
    }
    return check.has_failed ? NULL : g_steal_pointer(&skin);
}
