// Follows a skin's commands through its files, in every reading at once.
#include "base/keys.h"
#include "base/limits.h"
#include "base/text.h"
#include "skin/lr2/importer.h"

#include <string.h>

// The size of the screen that a skin was drawn for. Most do not say.

enum { LARGEST_SIDE = 16384 };

// By the number that #RESOLUTION gives them.
static const Lr2Canvas SIZES[] = {{640, 480}, {1280, 720}, {1920, 1080}, {3840, 2160}};
enum { SIZE_COUNT = G_N_ELEMENTS(SIZES) };

// The share of objects that may be parked outside the screen.
static const double PARKED_SHARE = 0.15;

static void lr2_canvas_read(Importer *importer, const Row *row, int cell) {
    Lr2Canvas given = {lr2_row_number(row, cell), lr2_row_number(row, cell + 1)};
    if (given.width > 0 && given.height > 0 && MAX(given.width, given.height) <= LARGEST_SIDE)
        importer->canvas = given;
    else if (given.width >= 0 && given.width < SIZE_COUNT && given.height == 0)
        importer->canvas = SIZES[given.width];
    else
        importer_note(importer, row->place, "the resolution is left out: it is not a size");
}

// The smallest that holds most objects where they come to rest, unless one fills a larger exactly.
Lr2Canvas lr2_canvas_guess(const Importer *importer) {
    int held[SIZE_COUNT] = {0};
    int filled = 0;
    for (guint i = 0; i < importer->objects->len; i++) {
        const Object *object = importer->objects->pdata[i];
        if (object->keys->len == 0 || object->spec->kind == OBJECT_COMBO)
            continue;
        const Row *last = object->keys->pdata[object->keys->len - 1];
        int x = lr2_row_number(last, DST_X);
        int y = lr2_row_number(last, DST_Y);
        int w = lr2_row_number(last, DST_W);
        int h = lr2_row_number(last, DST_H);
        for (int size = 0; size < SIZE_COUNT; size++) {
            held[size] += x + w / 2 < SIZES[size].width && y + h / 2 < SIZES[size].height;
            if (x == 0 && y == 0 && w == SIZES[size].width && h == SIZES[size].height)
                filled = MAX(filled, size);
        }
    }
    int size = filled;
    while (held[size] < (1 - PARKED_SHARE) * held[SIZE_COUNT - 1])
        size++;
    return SIZES[size];
}

enum { GREEN = 0x00ff00, USUAL_PLAY_START_MS = 2000, LAST_IF_CELL = 9, STEPS_PER_INCLUDE = 100 };

// A comment with more cells than this is a header over columns, or a row that was turned off.
enum { MOST_COMMENT_CELLS = 3 };

typedef struct {
    const When *holds;   // the branch at hand
    const When *decided; // it, or an earlier one
} Branch;

typedef struct Reader Reader;
struct Reader {
    Importer *importer;
    const Reader *includer;
    const char *path;
    ScriptFile *script;
    GArray *branches;
};

typedef struct Lr2Command Lr2Command;
struct Lr2Command {
    const char *name;
    void (*run)(Reader *reader, const Row *row, const Lr2Command *command); // NULL: no matter here
    Setting setting;
    const char *loss;
};

static const struct {
    int type;
    unsigned modes;
    bool is_battle;
} TYPES[] = {
    {0, .modes = 1U << MODE_7K | 1U << MODE_5K},
    {1, .modes = 1U << MODE_5K},
    {2, .modes = 1U << MODE_14K | 1U << MODE_10K},
    {3, .modes = 1U << MODE_10K},
    {4, .modes = 1U << MODE_9K},
    {12, 1U << MODE_7K | 1U << MODE_5K, .is_battle = true},
    {13, 1U << MODE_5K, .is_battle = true},
    {14, 1U << MODE_9K, .is_battle = true},
};

static Branch *innermost(const Reader *reader) {
    const GArray *branches = reader->branches;
    return branches->len > 0 ? &g_array_index(branches, Branch, branches->len - 1) : NULL;
}

// LR2 tests only the innermost #IF of a file, and skins were tried against that.
static const When *now(const Reader *reader) {
    const Branch *branch = innermost(reader);
    return when_and(reader->importer->logic, reader->script->when, branch ? branch->holds : ALWAYS);
}

static void begin(Reader *reader, unsigned modes) {
    Importer *importer = reader->importer;
    lr2_options_begin(importer, modes);
    reader->script->when = importer->world;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        int initial = setting == SETTING_COLOR_KEY    ? GREEN
                      : setting == SETTING_PLAY_START ? USUAL_PLAY_START_MS
                                                      : 0;
        importer->settings[setting] = importer_own(
            importer, lr2_cases_new(importer->world, initial), (GDestroyNotify)g_array_unref);
    }
}

// The cells of #INFORMATION.
enum { TYPE = 1, TITLE, MAKER, WIDTH = 6 };

// An index into TYPES, or its length.
static size_t type_of(const Row *information) {
    size_t type = 0;
    while (type < G_N_ELEMENTS(TYPES) && TYPES[type].type != lr2_row_number(information, TYPE))
        type++;
    return type;
}

static void read_information(Reader *reader, const Row *row) {
    Importer *importer = reader->importer;
    size_t type = type_of(row);
    if (type == G_N_ELEMENTS(TYPES)) {
        importer_fail(importer, row->place,
                      "this skin is of type %d; only play skins (0 to 4, 12 to 14) can be imported",
                      lr2_row_number(row, TYPE));
        return;
    }
    if (TYPES[type].is_battle)
        importer_note(importer, row->place,
                      "there is no battle mode, so only the first side plays");
    begin(reader, TYPES[type].modes);
    importer->title = lr2_row_text(row, TITLE);
    importer->author = lr2_row_text(row, MAKER);
    if (lr2_row_number(row, WIDTH) > 0)
        lr2_canvas_read(importer, row, WIDTH);
}

// Returns false for a row that is none of #IF and its kin.
static bool follow_branches(Reader *reader, const Row *row) {
    Logic *logic = reader->importer->logic;
    if (lr2_row_is(row, "#IF"))
        g_array_append_vals(reader->branches, &(Branch){NEVER, NEVER}, 1);
    else if (!lr2_row_is(row, "#ELSE") && !lr2_row_is(row, "#ENDIF"))
        return false;
    Branch *branch = innermost(reader);
    if (!branch)
        return true;
    if (lr2_row_is(row, "#ENDIF")) {
        g_array_set_size(reader->branches, reader->branches->len - 1);
        return true;
    }
    branch->holds = when_without(logic, ALWAYS, branch->decided);
    bool has_tests = lr2_row_is(row, "#IF") || lr2_row_is(row, "#ELSEIF");
    for (int cell = 1; has_tests && cell <= LAST_IF_CELL; cell++)
        branch->holds =
            when_and(logic, branch->holds, lr2_option_at_load(reader->importer, row, cell));
    branch->decided = when_or(logic, branch->decided, branch->holds);
    return true;
}

static ScriptFile *read_script_file(Reader reader, GBytes *bytes, const When *when);

static bool may_include(const Reader *reader, const char *path, Place place) {
    int depth = 0;
    for (const Reader *each = reader; each; each = each->includer, depth++) {
        if (strcmp(each->path, path) == 0)
            importer_fail(reader->importer, place,
                          "an include cycle: '%s' ends up including itself", path);
    }
    if (depth > LIMIT_INCLUDE_DEPTH)
        importer_fail(reader->importer, place, "includes are nested too deeply (the limit is %d)",
                      LIMIT_INCLUDE_DEPTH);
    return importer_spend(reader->importer, STEPS_PER_INCLUDE);
}

static void include(Reader *reader, const Row *row, Spot spot, const When *when) {
    Importer *importer = reader->importer;
    const char *path = lr2_theme_path(importer->theme, spot);
    if (!path)
        importer_note(importer, row->place, "cannot find the file '%s' to include", spot.name);
    if (!path || when == NEVER || !may_include(reader, path, row->place))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lr2_theme_read(importer->theme, spot, LIMIT_TEXT_BYTES, &error);
    if (!bytes) {
        importer_fail(importer, row->place, "cannot read '%s': %s", spot.name, error->message);
        return;
    }
    ScriptFile *script = read_script_file((Reader){importer, reader, .path = path}, bytes, when);
    script->name = spot.name;
    g_ptr_array_add(importer->includes, (void *)path);
    lr2_item_add(importer, reader->script, (Item){when, .script = script});
}

static void run_include(Reader *reader, const Row *row, const Lr2Command *command) {
    Importer *importer = reader->importer;
    Spot spot = lr2_theme_locate(importer->theme, lr2_row_text(row, 1));
    importer_spend(importer, STEPS_PER_INCLUDE);
    if (!strchr(spot.name, '*')) {
        include(reader, row, spot, now(reader));
        return;
    }
    Choice *choice = lr2_choice_for(importer, row, spot, false);
    for (guint i = 0; i < choice->stems->len && !importer->failed; i++)
        include(reader, row, lr2_theme_with_stem(importer->theme, spot, choice->stems->pdata[i]),
                when_and(importer->logic, now(reader), lr2_choice_is(importer, choice, i)));
}

static void run_option(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_options_add_custom(reader->importer, row);
}

static void run_file(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_choices_add_custom(reader->importer, row);
}

static void run_offset(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_offsets_add_custom(reader->importer, row);
}

static void run_set_option(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_options_set(reader->importer, row, now(reader));
}

static void run_resolution(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_canvas_read(reader->importer, row, 1);
}

static void run_source(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_sources_read(reader->importer, row, now(reader), reader->script);
}

static void run_key(Reader *reader, const Row *row, const Lr2Command *command) {
    lr2_objects_read_key(reader->importer, row, now(reader), reader->script);
}

static void run_setting(Reader *reader, const Row *row, const Lr2Command *command) {
    Importer *importer = reader->importer;
    int value =
        command->setting == SETTING_COLOR_KEY ? lr2_row_color(row, 1) : lr2_row_number(row, 1);
    lr2_cases_set(importer->logic, importer->settings[command->setting], now(reader), value);
}

static void run_loss(Reader *reader, const Row *row, const Lr2Command *command) {
    importer_note(reader->importer, row->place, "%s is left out: %s", command->name, command->loss);
}

static const Lr2Command COMMANDS[] = {
    {"#DST_", .run = run_key},
    {"#INCLUDE", .run = run_include},
    {.name = "#CUSTOMOPTION_ADDITION_SETTING"},
    {"#CUSTOMOPTION", .run = run_option},
    {"#CUSTOMFILE", .run = run_file},
    {"#SETOPTION", .run = run_set_option},
    {"#RESOLUTION", .run = run_resolution},
    {"#IMAGE", .run = run_source},
    {"#LR2FONT", .run = run_source},
    {"#FONT", .run = run_source},
    {"#TRANSC", run_setting, .setting = SETTING_COLOR_KEY}, // COLOR has three spellings
    {"#STARTINPUT", run_setting, .setting = SETTING_START_INPUT},
    {"#LOADSTART", run_setting, .setting = SETTING_LOAD_START},
    {"#LOADEND", run_setting, .setting = SETTING_LOAD_END},
    {"#PLAYSTART", run_setting, .setting = SETTING_PLAY_START},
    {"#FADEOUT", run_setting, .setting = SETTING_FADE_OUT},
    {"#CLOSE", run_setting, .setting = SETTING_CLOSE},
    {"#FLIPSIDE", run_loss, .loss = "the two sides are not swapped"},
    {"#HORIZONTAL", run_loss, .loss = "notes always fall downwards"},
    {"#CUSTOMOFFSET", .run = run_offset},
    {.name = "#FINISHMARGIN"},
    {.name = "#INFORMATION"},
    {.name = "#ENDOFHEADER"},
    {.name = "#SCRATCHSIDE"},
    {.name = "#FLIPRESULT"},
    {.name = "#DISABLEFLIP"},
    {.name = "#RELOADBANNER"},
    {.name = "#HELPFILE"},
};

static void run_command(Reader *reader, const Row *row) {
    Importer *importer = reader->importer;
    if (follow_branches(reader, row))
        return;
    if (lr2_row_is(row, "#SRC_")) {
        lr2_objects_read_source(importer, row, now(reader), reader->script);
        return;
    }
    if (now(reader) == NEVER)
        return;
    for (const Lr2Command *each = COMMANDS; each < COMMANDS + G_N_ELEMENTS(COMMANDS); each++) {
        if (lr2_row_is(row, each->name)) {
            if (each->run)
                each->run(reader, row, each);
            return;
        }
    }
    importer_note(importer, row->place, "%s is left out: it is not a command of a play skin",
                  row->cells[0]);
}

static void read_other_line(Reader *reader, const Row *row) {
    Importer *importer = reader->importer;
    if (lr2_row_is(row, "#"))
        importer_note(importer, row->place,
                      "as in LR2, this line does not count, since # is not its first character");
    if (!lr2_row_is(row, "//") || row->count > MOST_COMMENT_CELLS)
        return;
    const char *text = row->cells[0] + strspn(row->cells[0], "/ ");
    if (!*text || *text == '#')
        return;
    for (int cell = 1; cell < row->count; cell++)
        text = importer_text(importer, "%s, %s", text, row->cells[cell]);
    lr2_item_add(importer, reader->script, (Item){now(reader), .comment = text});
}

// Those that say anything.
static GPtrArray *split_rows(Importer *importer, const char *path, GBytes *bytes) {
    GPtrArray *rows = importer_list(importer);
    Place whole = {.file = path};
    g_autoptr(GError) error = NULL;
    size_t size = g_bytes_get_size(bytes);
    char *text = text_decode(g_bytes_get_data(bytes, NULL), size, NULL, &error);
    if (!text) {
        importer_fail(importer, whole, "%s", error->message);
        return rows;
    }
    RowReader lines = {importer_own(importer, text, g_free), whole};
    importer->text_bytes += size;
    importer->files++;
    for (Row row; !importer->failed && lr2_rows_next(&lines, &row);) {
        if (!lr2_row_is(&row, "#") && !lr2_row_is(&row, "//")) {
            g_free(row.cells);
            continue;
        }
        importer_own(importer, row.cells, g_free);
        g_ptr_array_add(rows, importer_own(importer, g_memdup2(&row, sizeof row), g_free));
        if (row.is_command && row.count == 1 && strpbrk(row.cells[0], "; ") &&
            (lr2_row_is(&row, "#SRC_") || lr2_row_is(&row, "#INFORMATION")))
            importer_fail(importer, row.place,
                          "the cells must be parted by commas, not semicolons or tabs");
        if (++importer->rows > LIMIT_LR2_ROWS)
            break;
    }
    if (importer->rows > LIMIT_LR2_ROWS || importer->files > LIMIT_INCLUDES ||
        importer->text_bytes > LIMIT_TEXT_BYTES)
        importer_fail(importer, whole,
                      "the skin has too much text (the limits are %d rows, %d files and %zu MB)",
                      LIMIT_LR2_ROWS, LIMIT_INCLUDES, LIMIT_TEXT_BYTES / MEGABYTES(1));
    return rows;
}

// A skin's key modes have to be known before its first #IF.
static void read_type(Reader *reader, const GPtrArray *rows) {
    Place whole = {.file = reader->path};
    bool has_content = false;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        has_content |= lr2_row_is(row, "#SRC_") || (lr2_row_is(row, "#INCLUDE") && row->count > 1);
        if (lr2_row_is(row, "#INFORMATION")) {
            read_information(reader, row);
            return;
        }
    }
    if (!has_content) {
        importer_fail(reader->importer, whole, "this is not an LR2 skin: it has no #INFORMATION");
        return;
    }
    importer_note(reader->importer, whole, "there is no #INFORMATION, so it is taken for 7 keys");
    begin(reader, TYPES[0].modes);
}

static ScriptFile *read_script_file(Reader reader, GBytes *bytes, const When *when) {
    Importer *importer = reader.importer;
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    reader.branches = branches;
    reader.script = IMPORTER_NEW(importer, ScriptFile);
    *reader.script = (ScriptFile){.when = when, .items = importer_list(importer)};
    const GPtrArray *rows = split_rows(importer, reader.path, bytes);
    if (!reader.includer && !importer->failed)
        read_type(&reader, rows);
    for (guint i = 0; i < rows->len && importer_spend(importer, 1); i++) {
        const Row *row = rows->pdata[i];
        importer->place = row->place;
        (row->is_command ? run_command : read_other_line)(&reader, row);
    }
    return reader.script;
}

void lr2_script_read(Importer *importer, const char *path) {
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    char *contents = file_read(path, LIMIT_TEXT_BYTES, &size, &error);
    if (!contents) {
        importer_fail(importer, (Place){.file = path}, "%s", error->message);
        return;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(contents, size);
    importer->main_file = read_script_file((Reader){importer, .path = path}, bytes, ALWAYS);
}

unsigned lr2_read_modes(const char *path, char **title, Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, &error);
    if (!text) {
        diagnostics_add_gerror(diagnostics, path, error);
        return 0;
    }
    RowReader lines = {text, {.file = path}};
    for (Row row; lr2_rows_next(&lines, &row);) {
        G_GNUC_UNUSED g_autofree char **cells = row.cells;
        if (!row.is_command || !lr2_row_is(&row, "#INFORMATION"))
            continue;
        size_t type = type_of(&row);
        if (type == G_N_ELEMENTS(TYPES) || TYPES[type].is_battle) {
            diagnostics_error(diagnostics, row.place,
                              "of LR2's skins, only those for one player's play screen are used");
            return 0;
        }
        if (title)
            *title = g_strdup(lr2_row_text(&row, TITLE));
        return TYPES[type].modes;
    }
    diagnostics_error(diagnostics, (Place){.file = path}, "it has no #INFORMATION");
    return 0;
}
