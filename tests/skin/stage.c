#include "stage.h"

#include "base/error.h"
#include "skin/names.h"

#include <string.h>

enum {
    ROW_TITLE,
    ROW_SONG,
    ROW_FOLDER,
    ROW_LEVEL,
    ROW_DIFFICULTY,
    ROW_LAMP,
    ROW_PLAY,
    ROW_BANNER,
    ROW_COUNT
};
enum { MOST_NUMBERS = 8, KEY_ON = 30, NAME_COUNT = KEY_ON + LANE_COUNT };

static const SkinName ROW_FIELDS[ROW_COUNT] = {
    {SKIN_TEXT, .name = "title"},        {SKIN_FLAG, .name = "song"},
    {SKIN_FLAG, .name = "folder"},       {SKIN_NUMBER, .name = "level"},
    {SKIN_NUMBER, .name = "difficulty"}, {SKIN_NUMBER, .name = "lamp"},
    {SKIN_BUTTON, .name = "play"},       {SKIN_PICTURE, .name = "banner"},
};

static const SkinName NAMES[NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    {SKIN_TIMER, .name = "ready"},
    {SKIN_TIMER, .name = "judge"},
    {SKIN_TIMER, .name = "beats"},
    {SKIN_FLAG, .name = "auto"},
    {SKIN_FLAG, .name = "judge_poor"},
    {SKIN_FLAG, .name = "gauge_exhard"},
    {SKIN_NUMBER, .name = "gauge"},
    {SKIN_NUMBER, .name = "gauge_border"},
    {SKIN_NUMBER, .name = "combo", .alias = "current_combo"},
    {SKIN_NUMBER, .name = "score"},
    {SKIN_NUMBER, .name = "ratio", .bar_id = "score"},
    {SKIN_TEXT, .name = "title"},
    {SKIN_SERIES, .name = "density"},
    {SKIN_LIST, .name = "songs", .fields = ROW_FIELDS, .field_count = ROW_COUNT},
    {SKIN_PICTURE, .name = "stagefile"},
    {SKIN_PICTURE, .name = "bga"},
    {SKIN_PICTURE, .name = "bga_layer"},
    {SKIN_AREA, .name = "field"},
    {SKIN_BUTTON, .name = "back"},
    {SKIN_SERIES, .name = "kinds", .count = 3},
    [KEY_ON] = {SKIN_TIMER, .name = "key_on", .count = LANE_COUNT, .lane_suffix = "on"},
};

const SkinScene STAGE_SCENE = {"play", "7keys", "", NAMES, NAME_COUNT, .has_lanes = true};

struct Stage {
    SkinState state;
    SkinValue values[NAME_COUNT];
    SkinNote notes[LANE_COUNT][MOST_NUMBERS];
    float bar_lines[MOST_NUMBERS], series[MOST_NUMBERS][MOST_NUMBERS];
    int series_count, banners_asked;
    char row_title[32];
    GStrv words;
};

static int read_numbers(const char *text, double numbers[MOST_NUMBERS]) {
    g_auto(GStrv) parts = g_strsplit_set(text, ",x", MOST_NUMBERS);
    int count = 0;
    for (; parts[count]; count++)
        numbers[count] = g_ascii_strtod(parts[count], NULL);
    return count;
}

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    g_autofree char *text = NULL;
    double size[MOST_NUMBERS] = {0};
    if (!g_file_get_contents(request->path, &text, NULL, error))
        return false;
    if (read_numbers(text, size) != 2)
        return error_set(error, ERROR_BAD_INPUT, "not a picture");
    // The id shows which file it is, and whether it was asked for with a green colour key.
    bool is_keyed = request->has_color_key && request->color_key.g == 255;
    *picture = (SkinPicture){(DrawPictureId)size[0] + is_keyed, (float)size[0], (float)size[1]};
    return true;
}

static DrawFontId load_font(void *data, const SkinFontRequest *request) {
    return request->path ? 2 : 1;
}

SkinSetup stage_setup(void) {
    return (SkinSetup){.scene = &STAGE_SCENE,
                       .mode = MODE_7K,
                       .host = {.load_picture = load_picture, .load_font = load_font}};
}

// Even rows are songs, and odd ones are folders.
static void fill_row(void *data, int row, SkinValue *fields) {
    Stage *stage = data;
    g_snprintf(stage->row_title, sizeof stage->row_title, "row %d", row);
    fields[ROW_TITLE].text = stage->row_title;
    fields[row % 2 == 0 ? ROW_SONG : ROW_FOLDER].on = true;
    fields[ROW_LEVEL].number = fields[ROW_DIFFICULTY].number = fields[ROW_LAMP].number = row;
}

static void fill_banner(void *data, int row, SkinValue *fields) {
    ((Stage *)data)->banners_asked++;
    if (row % 2 == 0)
        fields[ROW_BANNER].picture = (SkinPicture){300, 300, 80};
}

static void draw_field(void *data, DrawList *list, DrawRect rect) {
    draw_list_add_box(list, (DrawBox){rect, .color = DRAW_WHITE});
}

static bool set_beside_names(Stage *stage, const char *name, const double *numbers) {
    SkinState *state = &stage->state;
    static const char *const NOTES[] = {"note", "long", "mine", "held", "cn", "hcn"};
    int kind = text_index(name, NOTES, G_N_ELEMENTS(NOTES));
    if (kind >= 0) {
        int lane = (int)numbers[0];
        bool held = kind == 3;
        stage->notes[lane][state->lanes[lane].count++] =
            (SkinNote){kind >= 3 ? SKIN_NOTE_LONG : (SkinNoteKind)kind,
                       (float)numbers[1],
                       (float)numbers[2],
                       .held = held,
                       .long_kind = (SkinLongKind)MAX(kind - 3, 0),
                       .recovering = numbers[3] != 0};
    } else if (strcmp(name, "bar") == 0) {
        stage->bar_lines[state->bar_line_count++] = (float)numbers[0];
    } else if (strcmp(name, "pointer") == 0) {
        state->has_pointer = true;
        state->pointer = (DrawPoint){(float)numbers[0], (float)numbers[1]};
    } else {
        return false;
    }
    return true;
}

static SkinValue value_for(Stage *stage, SkinNameKind kind, const char *text) {
    double numbers[MOST_NUMBERS] = {0};
    int count = read_numbers(text, numbers);
    for (int i = 0; kind == SKIN_SERIES && i < count; i++)
        stage->series[stage->series_count][i] = (float)numbers[i];
    switch (kind) {
    case SKIN_TEXT:
        return (SkinValue){.text = text};
    case SKIN_SERIES:
        return (SkinValue){.series = {stage->series[stage->series_count++], .count = count}};
    case SKIN_LIST:
        return (SkinValue){.list = {(int)numbers[0], (int)numbers[1], (float)numbers[2], fill_row,
                                    stage, fill_banner}};
    case SKIN_PICTURE:
        return (SkinValue){
            .picture = {(DrawPictureId)numbers[0], (float)numbers[0], (float)numbers[1]}};
    case SKIN_AREA:
        return (SkinValue){.area = {draw_field, NULL}};
    default:
        return (SkinValue){.on = true, .number = numbers[0]};
    }
}

static void set(Stage *stage, const char *word) {
    g_autofree char *name = g_strndup(word, strcspn(word, "[="));
    const char *bracket = word + strlen(name);
    int index = *bracket == '[' ? (int)g_ascii_strtoll(bracket + 1, NULL, 10) : NO_INDEX;
    const char *text = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    double numbers[MOST_NUMBERS] = {0};
    read_numbers(text, numbers);
    if (set_beside_names(stage, name, numbers))
        return;
    for (SkinNameKind kind = 0; kind < SKIN_BUTTON; kind++) {
        int slot = names_find(scene_names(&STAGE_SCENE), kind, name, index);
        if (slot != NO_SLOT) {
            stage->values[slot] = value_for(stage, kind, text);
            return;
        }
    }
    g_error("the stage has no '%s'", word);
}

Stage *stage_new(const char *words) {
    Stage *stage = g_new0(Stage, 1);
    stage->state.values = stage->values;
    stage->state.bar_lines = stage->bar_lines;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        stage->state.lanes[lane].notes = stage->notes[lane];
    g_shell_parse_argv(words, NULL, &stage->words, NULL);
    for (char **word = stage->words; word && *word; word++)
        set(stage, *word);
    return stage;
}

void stage_free(Stage *stage) {
    g_strfreev(stage->words);
    g_free(stage);
}

const SkinState *stage_state(const Stage *stage) {
    return &stage->state;
}

int stage_banners_asked(const Stage *stage) {
    return stage->banners_asked;
}

char *stage_draw(Skin *skin, const char *words) {
    g_autoptr(Stage) stage = stage_new(words);
    g_autoptr(DrawList) list = draw_list_new();
    skin_draw(skin, stage_state(stage), list);
    return describe_draw_list(list);
}
