// The song list: a destination for each row, and parts that are placed from a row's corner.
#include "skin/beatoraja/numbers.h"
#include "skin/beatoraja/text.h"
#include "skin/names.h"

#include <math.h>
#include <string.h>

typedef enum {
    ROW_SONG,
    ROW_FOLDER,
    ROW_TABLE,
    ROW_COURSE,
    ROW_MISSING,
    ROW_COMMAND,
    ROW_SEARCH,
} RowKind;

enum { MOST_ROWS = 60, TITLE_LOOKS = 11, LEVEL_LOOKS = 7, LAMP_LOOKS = 11, TROPHIES = 3 };
enum { LABEL_LN, LABEL_RANDOM, LABEL_MINES, LABEL_CN, LABEL_HCN, LABELS };

// The fields of our rows that are read. One that the list lacks is a spare, zeroed value.
typedef enum {
    FIELD_TITLE,
    FIELD_SUBTITLE,
    FIELD_LEVEL,
    FIELD_DIFFICULTY,
    FIELD_LAMP,
    FIELD_HAS_RIVAL,
    FIELD_RIVAL_LAMP,
    FIELD_TROPHY,
    FIELD_LAMP_COUNT,
    FIELD_SCORE_COUNT,
    FIELD_FOLDER,
    FIELD_MADE_FOLDER,
    FIELD_TABLE,
    FIELD_SEARCH,
    FIELD_COURSE,
    FIELD_MISSING,
    FIELD_NEW,
    FIELD_LONG_NOTES,
    FIELD_MINES,
    FIELD_RANDOM,
    FIELD_COUNT,
} RowField;

static const struct {
    SkinNameKind kind;
    const char *name;
} FIELDS[FIELD_COUNT] = {
    [FIELD_TITLE] = {SKIN_TEXT, "title"},
    [FIELD_SUBTITLE] = {SKIN_TEXT, "subtitle"},
    [FIELD_LEVEL] = {SKIN_NUMBER, "level"},
    [FIELD_DIFFICULTY] = {SKIN_NUMBER, "difficulty"},
    [FIELD_LAMP] = {SKIN_NUMBER, "lamp"},
    [FIELD_HAS_RIVAL] = {SKIN_FLAG, "compared"},
    [FIELD_RIVAL_LAMP] = {SKIN_NUMBER, "rival_lamp"},
    [FIELD_TROPHY] = {SKIN_NUMBER, "trophy"},
    [FIELD_LAMP_COUNT] = {SKIN_NUMBER, "lamp_count"},
    [FIELD_SCORE_COUNT] = {SKIN_NUMBER, "score_count"},
    [FIELD_FOLDER] = {SKIN_FLAG, "folder"},
    [FIELD_MADE_FOLDER] = {SKIN_FLAG, "custom_folder"},
    [FIELD_TABLE] = {SKIN_FLAG, "table"},
    [FIELD_SEARCH] = {SKIN_FLAG, "search"},
    [FIELD_COURSE] = {SKIN_FLAG, "course"},
    [FIELD_MISSING] = {SKIN_FLAG, "missing"},
    [FIELD_NEW] = {SKIN_FLAG, "is_new"},
    [FIELD_LONG_NOTES] = {SKIN_FLAG, "has_long_notes"},
    [FIELD_MINES] = {SKIN_FLAG, "has_mines"},
    [FIELD_RANDOM] = {SKIN_FLAG, "has_random"},
};

typedef struct {
    Cells *looks; // by RowKind
    int look_count;
    Destination destination;
    bool is_clickable;

    // In this frame.
    bool shows;
    Pose pose;
    DrawPoint corner; // while the list slides, on its way to a neighbour's
    int index;
    RowKind kind;
    SkinValue *values;
    TextBuffer title;
} ListRow;

typedef struct {
    ListRow *rows;
    int row_count, centre;
    struct {
        TextObject *text;
        Destination destination;
    } titles[TITLE_LOOKS];
    struct {
        Number number;
        Destination destination;
    } levels[LEVEL_LOOKS];
    ImagePart *lamps, *player_lamps, *rival_lamps, *trophies, *labels;
    ImagePart lamp_bar;
    int lamp_bar_bands;

    int slot, field_count;
    int fields[FIELD_COUNT];
    const SkinValue *songs, *ln_mode;
} SongList;

// ---- Reading ----

static void read_row(const SkinReader *reader, int destination, ListRow *row) {
    int set = reader_find_by(reader, "imageset", destination, "id");
    if (!set)
        return;
    FieldList images = field_list(reader->lua, set, "images");
    row->looks = READER_NEW(reader, Cells, images.count);
    while (field_list_next(&images))
        row->looks[row->look_count++] = cells_of_image(reader, images.item);
}

static void read_rows(const SkinReader *reader, int definition, SongList *list) {
    lua_State *lua = reader->lua;
    list->centre = field_int(lua, definition, "center", 0);
    FieldList on = field_list(lua, definition, "liston");
    list->row_count = MIN(on.count, MOST_ROWS);
    list->rows = READER_NEW(reader, ListRow, list->row_count);
    while (field_list_next(&on)) {
        if (on.index < list->row_count)
            read_row(reader, on.item, &list->rows[on.index]);
        if (on.index < list->row_count && on.index == list->centre)
            destination_read(reader, on.item, &list->rows[on.index].destination);
    }
    for (FieldList off = field_list(lua, definition, "listoff"); field_list_next(&off);) {
        if (off.index < list->row_count && off.index != list->centre)
            destination_read(reader, off.item, &list->rows[off.index].destination);
    }
    for (FieldList rows = field_list(lua, definition, "clickable"); field_list_next(&rows);) {
        int row = value_to_int(lua, rows.item);
        if (row >= 0 && row < list->row_count)
            list->rows[row].is_clickable = true;
    }
    for (int i = 0; i < list->row_count; i++)
        list->rows[i].values = READER_NEW(reader, SkinValue, list->field_count + SCORE_BANDS);
}

static void read_parts(const SkinReader *reader, int definition, SongList *list) {
    lua_State *lua = reader->lua;
    for (FieldList each = field_list(lua, definition, "text"); field_list_next(&each);) {
        int text = each.index < TITLE_LOOKS ? reader_find_by(reader, "text", each.item, "id") : 0;
        if (text && (list->titles[each.index].text = text_object_read(reader, text)))
            destination_read(reader, each.item, &list->titles[each.index].destination);
    }
    for (FieldList each = field_list(lua, definition, "level"); field_list_next(&each);) {
        int value = each.index < LEVEL_LOOKS ? reader_find_by(reader, "value", each.item, "id") : 0;
        if (value && number_read_part(reader, value, &list->levels[each.index].number))
            destination_read(reader, each.item, &list->levels[each.index].destination);
    }
    list->lamps = image_parts_read(reader, definition, "lamp", LAMP_LOOKS, NULL);
    list->player_lamps = image_parts_read(reader, definition, "playerlamp", LAMP_LOOKS, NULL);
    list->rival_lamps = image_parts_read(reader, definition, "rivallamp", LAMP_LOOKS, NULL);
    list->trophies = image_parts_read(reader, definition, "trophy", TROPHIES, NULL);
    list->labels = image_parts_read(reader, definition, "label", LABELS, NULL);
    int place = field_object(lua, definition, "graph");
    int graph = place ? reader_find_by(reader, "graph", place, "id") : 0;
    if (graph) {
        list->lamp_bar_bands = lamp_bar_bands(field_int(lua, graph, "type", 0));
        list->lamp_bar.cells = cells_read(reader, graph);
        destination_read(reader, place, &list->lamp_bar.destination);
    }
}

static void *read_song_list(SkinReader *reader, int definition) {
    SongList *list = READER_NEW(reader, SongList, 1);
    list->slot = names_find(scene_names(reader->scene), SKIN_LIST, "songs", NO_INDEX);
    if (list->slot == NO_SLOT)
        return NULL;
    NameTable names = list_fields(&reader->scene->names[list->slot]);
    list->field_count = names.count;
    for (RowField field = 0; field < FIELD_COUNT; field++) {
        int slot =
            names_find(names, FIELDS[field].kind, FIELDS[field].name,
                       field == FIELD_LAMP_COUNT || field == FIELD_SCORE_COUNT ? 0 : NO_INDEX);
        list->fields[field] = slot == NO_SLOT ? names.count : slot;
    }
    list->songs = properties_value(reader->properties, SKIN_LIST, "songs", NO_INDEX);
    list->ln_mode = properties_value(reader->properties, SKIN_NUMBER, "ln_mode", NO_INDEX);
    read_rows(reader, definition, list);
    read_parts(reader, definition, list);
    return list;
}

// ---- Each frame ----

static const SkinValue *field_of(const SongList *list, const ListRow *row, RowField field) {
    return &row->values[list->fields[field]];
}

static RowKind kind_of(const SongList *list, const ListRow *row) {
    static const struct {
        RowField field;
        RowKind kind;
    } BY_FLAG[] = {{FIELD_MISSING, ROW_MISSING}, {FIELD_COURSE, ROW_COURSE},
                   {FIELD_SEARCH, ROW_SEARCH},   {FIELD_TABLE, ROW_TABLE},
                   {FIELD_FOLDER, ROW_FOLDER},   {FIELD_MADE_FOLDER, ROW_COMMAND}};
    for (size_t i = 0; i < G_N_ELEMENTS(BY_FLAG); i++) {
        if (field_of(list, row, BY_FLAG[i].field)->on)
            return BY_FLAG[i].kind;
    }
    return ROW_SONG;
}

static void append_valid(TextBuffer *buffer, const char *text) {
    const char *end = text;
    if (text && (g_utf8_validate(text, -1, &end), end > text)) {
        text_buffer_append(buffer, " ", buffer->length > 0);
        text_buffer_append(buffer, text, (size_t)(end - text));
    }
}

static void fill_row(const SongList *list, ListRow *row, int64_t index) {
    const SkinList *songs = &list->songs->list;
    row->index = (int)((index % songs->count + songs->count) % songs->count);
    memset(row->values, 0, (size_t)list->field_count * sizeof *row->values);
    songs->fill_row(songs->data, row->index, row->values);
    row->kind = kind_of(list, row);
    text_buffer_clear(&row->title);
    append_valid(&row->title, field_of(list, row, FIELD_TITLE)->text);
    if (row->kind == ROW_SONG)
        append_valid(&row->title, field_of(list, row, FIELD_SUBTITLE)->text);
}

static void place_rows(Drawing *drawing, SongList *list) {
    const SkinList *songs = &list->songs->list;
    float slide = CLAMP(songs->slide, -MOST_ROWS, MOST_ROWS);
    float whole = truncf(slide), share = fabsf(slide - whole);
    for (ListRow *row = list->rows; row < list->rows + list->row_count; row++)
        row->shows =
            row->look_count > 0 && destination_pose(drawing, &row->destination, &row->pose);
    for (int i = 0; i < list->row_count; i++) {
        ListRow *row = &list->rows[i];
        if (!row->shows)
            continue;
        int next = slide < 0 ? i + 1 : i - 1;
        Region from = row->pose.region;
        Region to = next >= 0 && next < list->row_count && list->rows[next].shows
                        ? list->rows[next].pose.region
                        : from;
        row->corner = (DrawPoint){truncf(from.x + (to.x - from.x) * share),
                                  truncf(from.y + (to.y - from.y) * share)};
        fill_row(list, row, (int64_t)MAX(songs->selected, 0) + (int)whole + i - list->centre);
    }
}

static bool pose_in_row(Drawing *drawing, const ListRow *row, const Destination *destination,
                        Pose *pose) {
    if (!destination_pose(drawing, destination, pose))
        return false;
    pose->region.x += row->corner.x;
    pose->region.y += row->corner.y;
    return true;
}

static void draw_bar(Drawing *drawing, const SongList *list, const ListRow *row) {
    const Cells *look = &row->looks[(int)row->kind < row->look_count ? row->kind : ROW_SONG];
    Region box = {row->corner.x, row->corner.y, row->pose.region.w, row->pose.region.h};
    drawing_picture(drawing, &row->pose, cells_now(drawing, look), box);
    if (row->is_clickable)
        drawing_add_target(drawing, (MouseTarget){box, TARGET_SCREEN,
                                                  .hit = {-1, -1, list->slot, .row = row->index}});
}

static void draw_lamp_bar(Drawing *drawing, const SongList *list, const ListRow *row) {
    Pose pose;
    if (row->kind != ROW_SONG && pose_in_row(drawing, row, &list->lamp_bar.destination, &pose))
        lamp_bar_draw(
            drawing, &list->lamp_bar.cells, list->lamp_bar_bands, &pose,
            field_of(list, row,
                     list->lamp_bar_bands == SCORE_BANDS ? FIELD_SCORE_COUNT : FIELD_LAMP_COUNT));
}

// The first two looks are for all rows, old and new. A skin may add one for each kind of row.
static void draw_title(Drawing *drawing, const SongList *list, const ListRow *row) {
    int is_new = row->kind <= ROW_FOLDER && field_of(list, row, FIELD_NEW)->on;
    int look = row->kind <= ROW_FOLDER ? 2 + 2 * (int)row->kind + is_new : 4 + (int)row->kind;
    look = list->titles[look].text ? look : list->titles[is_new].text ? is_new : 0;
    Pose pose;
    if (pose_in_row(drawing, row, &list->titles[look].destination, &pose))
        text_object_draw(drawing, list->titles[look].text, &pose, row->title.text);
}

static void draw_badges(Drawing *drawing, const SongList *list, const ListRow *row) {
    double trophy = field_of(list, row, FIELD_TROPHY)->number;
    if (trophy >= 1 && trophy <= TROPHIES)
        image_part_draw(drawing, &list->trophies[(int)trophy - 1], row->corner.x, row->corner.y);
    int lamp = beatoraja_lamp(field_of(list, row, FIELD_LAMP)->number);
    int rival_lamp = beatoraja_lamp(field_of(list, row, FIELD_RIVAL_LAMP)->number);
    // A skin with no pair of lamps goes on showing the player's.
    bool is_pair =
        field_of(list, row, FIELD_HAS_RIVAL)->on && list->player_lamps[LAMP_LOOKS / 2].cells.source;
    image_part_draw(drawing, &(is_pair ? list->player_lamps : list->lamps)[lamp], row->corner.x,
                    row->corner.y);
    if (is_pair)
        image_part_draw(drawing, &list->rival_lamps[rival_lamp], row->corner.x, row->corner.y);
}

static void draw_level(Drawing *drawing, const SongList *list, const ListRow *row) {
    double difficulty = field_of(list, row, FIELD_DIFFICULTY)->number;
    double level = field_of(list, row, FIELD_LEVEL)->number;
    int look = difficulty >= 0 && difficulty < LEVEL_LOOKS ? (int)difficulty : 0;
    Pose pose;
    if (row->kind == ROW_SONG && pose_in_row(drawing, row, &list->levels[look].destination, &pose))
        number_draw(drawing, &list->levels[look].number, &pose, (int)CLAMP(level, 0, G_MAXINT));
}

static void draw_labels(Drawing *drawing, const SongList *list, const ListRow *row) {
    int long_label = list->ln_mode->number == 1   ? LABEL_CN
                     : list->ln_mode->number == 2 ? LABEL_HCN
                                                  : LABEL_LN;
    const struct {
        RowField field;
        int label;
    } labels[] = {{FIELD_LONG_NOTES, list->labels[long_label].cells.source ? long_label : LABEL_LN},
                  {FIELD_MINES, LABEL_MINES},
                  {FIELD_RANDOM, LABEL_RANDOM}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (field_of(list, row, labels[i].field)->on)
            image_part_draw(drawing, &list->labels[labels[i].label], row->corner.x, row->corner.y);
    }
}

static void draw_song_list(Drawing *drawing, void *object, const Destination *destination) {
    static void (*const LAYERS[])(Drawing *, const SongList *, const ListRow *) = {
        draw_bar, draw_lamp_bar, draw_title, draw_badges, draw_level, draw_labels};
    SongList *list = object;
    if (list->songs->list.count <= 0 || !destination_holds(drawing, destination))
        return;
    place_rows(drawing, list);
    sandbox_check(drawing->lua);
    for (size_t layer = 0; layer < G_N_ELEMENTS(LAYERS); layer++) {
        for (const ListRow *row = list->rows; row < list->rows + list->row_count; row++) {
            if (row->shows)
                LAYERS[layer](drawing, list, row);
        }
    }
}

const ObjectKind SONG_LIST_KIND = {
    "songlist",        .is_single = true,      .has_parts = true,
    .scene = "select", .read = read_song_list, .draw = draw_song_list};
