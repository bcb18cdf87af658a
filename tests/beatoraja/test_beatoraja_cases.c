// Runs each skin in pack/. Its comments give frames, and what each must come to:
//
//     --? scene=1.5 title=Song press=10,20
//     --= sheet 0,0,64,32 > 10,20,64,32
//
// A frame's words set the scene's names, as in `auto`, `key_on[3]=0.2` or `tempo=1,2,3`. Besides:
//     note=LANE,POSITION  mine=LANE,POSITION  long=LANE,POSITION,END,KIND,HELD  bar=POSITION
//     songs=COUNT,SELECTED,SLIDE  pointer=X,Y  press=X,Y  right=X,Y  drag=X,Y  hit=X,Y
//     choose:TITLE=LABEL, which loads the skin again
// Places are in the skin's own coordinates, with y up. A picture is a file that holds its size.
#include "base/error.h"
#include "screens/play/play_names.h"
#include "screens/scenes.h"
#include "skin/beatoraja/pack.h"
#include "skin/names.h"
#include "support/support.h"

#include <math.h>

enum { MOST_NUMBERS = 8 };

typedef struct {
    const char *path;
    Skin *skin;
    GHashTable *choices;
    GPtrArray *pictures; // their names, by id
    GString *out;

    SkinState state;
    SkinValue *values;
    SkinNote notes[LANE_COUNT][MOST_NUMBERS];
    float bar_lines[MOST_NUMBERS];
    GPtrArray *series;
    char row_title[32];
} Case;

static int read_numbers(const char *text, double numbers[MOST_NUMBERS]) {
    g_auto(GStrv) parts = g_strsplit_set(text, ",x", MOST_NUMBERS);
    int count = 0;
    for (; parts[count]; count++)
        numbers[count] = g_ascii_strtod(parts[count], NULL);
    return count;
}

// ---- The host ----

static char *stem_of(const char *path) {
    char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    return name;
}

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    Case *self = data;
    g_autofree char *text = NULL, *name = stem_of(request->path);
    double size[MOST_NUMBERS] = {0};
    if (!g_file_get_contents(request->path, &text, NULL, error) || read_numbers(text, size) != 2)
        return error_set(error, ERROR_BAD_INPUT, "not a picture");
    g_ptr_array_add(self->pictures, request->edge > 0
                                        ? g_strdup_printf("%s@%g", name, request->edge)
                                        : g_strdup(name));
    *picture = (SkinPicture){self->pictures->len, (float)size[0], (float)size[1]};
    return true;
}

static float measure(void *data, const DrawTextStyle *style, const char *utf8) {
    return (float)g_utf8_strlen(utf8, -1) * style->size / 2;
}

static void play_sound(void *data, const char *path, float volume, bool loops) {
    g_autofree char *name = stem_of(path);
    g_string_append_printf(((Case *)data)->out, "%s %s %g\n", loops ? "loop" : "play", name,
                           volume);
}

static void stop_sound(void *data, const char *path) {
    g_autofree char *name = stem_of(path);
    g_string_append_printf(((Case *)data)->out, "stop %s\n", name);
}

static bool is_key_down(void *data, const char *name) {
    return g_str_equal(name, "Left");
}

static const char *chosen(void *data, const char *title) {
    return g_hash_table_lookup(((Case *)data)->choices, title);
}

static void load(Case *self) {
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .host = {self, load_picture, .text_width = measure, .play_sound = play_sound,
                                .stop_sound = stop_sound, .is_key_down = is_key_down},
                       .data = self,
                       .chosen = chosen};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    skin_free(self->skin);
    self->skin = skin_load(self->path, &setup, diagnostics);
    if (!self->skin)
        g_error("%s", diagnostics_format(diagnostics));
}

// ---- A frame's words ----

static NameTable names_of(const Case *self) {
    return scene_names(skin_info(self->skin)->scene);
}

// Every third row is a folder.
static void fill_row(void *data, int row, SkinValue *fields) {
    Case *self = data;
    NameTable scene = names_of(self);
    NameTable names = list_fields(&scene.names[names_find(scene, SKIN_LIST, "songs", NO_INDEX)]);
    g_snprintf(self->row_title, sizeof self->row_title, "Row %d", row);
    fields[names_find(names, SKIN_TEXT, "title", NO_INDEX)].text = self->row_title;
    fields[names_find(names, SKIN_FLAG, row % 3 == 2 ? "folder" : "song", NO_INDEX)].on = true;
    fields[names_find(names, SKIN_NUMBER, "level", NO_INDEX)].number = row;
    fields[names_find(names, SKIN_NUMBER, "lamp", NO_INDEX)].number = 2 * row;
}

static void fill_mark(void *data, int row, SkinValue *fields) {
    fields[PLAY_MARK_POSITION].number = 0.5;
    fields[PLAY_MARK_BPM].number = 150;
    fields[PLAY_MARK_STOP].number = 0.25;
}

static void set_name(Case *self, char *name, const char *text, const double *numbers, int count) {
    char *bracket = strchr(name, '[');
    int index = bracket ? (int)g_ascii_strtoll(bracket + 1, NULL, 10) : NO_INDEX;
    name[strcspn(name, "[")] = '\0';
    SkinNameKind kind = text ? SKIN_TIMER : SKIN_FLAG;
    int slot = NO_SLOT;
    while ((slot = names_find(names_of(self), kind, name, index)) == NO_SLOT && kind < SKIN_PICTURE)
        kind += kind == SKIN_TIMER ? 2 : 1;
    if (slot == NO_SLOT)
        g_error("the scene has no '%s'", name);
    SkinValue *value = &self->values[slot];
    *value = (SkinValue){.on = kind <= SKIN_FLAG, .number = numbers[0]};
    if (kind == SKIN_TEXT) {
        value->text = text;
    } else if (kind == SKIN_LIST) {
        value->list =
            (SkinList){(int)numbers[0], (int)numbers[1], (float)numbers[2],
                       g_str_has_suffix(name, "_marks") ? fill_mark : fill_row, .data = self};
    } else if (kind == SKIN_PICTURE) {
        g_ptr_array_add(self->pictures, g_strdup(name));
        value->picture = (SkinPicture){self->pictures->len, (float)numbers[0], (float)numbers[1]};
    } else if (kind == SKIN_SERIES) {
        float *points = g_new(float, MOST_NUMBERS);
        for (int i = 0; i < count; i++)
            points[i] = (float)numbers[i];
        g_ptr_array_add(self->series, points);
        value->series = (SkinSeries){points, .count = count};
    }
}

static void add_hit(Case *self, const char *verb, SkinHit hit) {
    if (hit.list >= 0)
        g_string_append_printf(self->out, "%s row %d\n", verb, hit.row);
    else
        g_string_append_printf(self->out, "%s %s %g\n", verb,
                               hit.button >= 0 ? names_of(self).names[hit.button].name : "nothing",
                               hit.within.x);
}

static void take_word(Case *self, char *word) {
    static const char *const NOTES[] = {"note", "long", "mine", NULL};
    static const char *const PRESSES[] = {"press", "right", "drag", NULL};
    char *text = strchr(word, '=');
    double numbers[MOST_NUMBERS] = {0};
    int count = text ? read_numbers(text + 1, numbers) : 0;
    if (text)
        *text++ = '\0';
    DrawPoint point = {(float)numbers[0], skin_info(self->skin)->height - (float)numbers[1]};
    SkinHit hit;
    for (int i = 0; NOTES[i]; i++) {
        int lane = (int)numbers[0];
        if (g_str_equal(word, PRESSES[i])) {
            skin_press(self->skin, point, (SkinPress)i);
            return;
        }
        if (g_str_equal(word, NOTES[i])) {
            self->state.lanes[lane].notes = self->notes[lane];
            self->notes[lane][self->state.lanes[lane].count++] =
                (SkinNote){(SkinNoteKind)i,         (float)numbers[1],
                           (float)numbers[2],       .long_kind = (SkinLongKind)numbers[3],
                           .held = numbers[4] == 1, .missed = numbers[4] == 2};
            return;
        }
    }
    if (g_str_equal(word, "bar")) {
        self->bar_lines[self->state.bar_line_count++] = (float)numbers[0];
    } else if (g_str_equal(word, "pointer")) {
        self->state.has_pointer = true;
        self->state.pointer = point;
    } else if (g_str_equal(word, "hit")) {
        if (skin_hit(self->skin, point, &hit))
            add_hit(self, "hit", hit);
    } else if (g_str_has_prefix(word, "choose:")) {
        g_hash_table_insert(self->choices, g_strdup(word + strlen("choose:")), g_strdup(text));
        load(self);
    } else {
        set_name(self, word, text, numbers, count);
    }
}

// ---- What a frame comes to ----

static void add_numbers(GString *out, const char *before, const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        g_string_append_printf(out, "%s%g", i == 0 ? before : ",",
                               round(numbers[i] * 100) / 100 + 0.0);
}

static void add_place(GString *out, const char *before, const DrawList *list, DrawRect rect) {
    add_numbers(out, before, (float[]){rect.x, list->height - rect.y - rect.h, rect.w, rect.h}, 4);
}

static void add_color(GString *out, DrawColor color) {
    if ((color.r & color.g & color.b & color.a) != 0xff)
        g_string_append_printf(out, " #%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
}

static void add_item(const Case *self, const DrawList *list, const DrawItem *item) {
    static const char *const BLENDS[] = {"", " add", "", " multiply", "", "", " negative"};
    const float above_capitals = 0.135F;
    GString *out = self->out;
    if (item->kind == DRAW_PICTURE) {
        const DrawPicture *picture = &item->picture;
        DrawRect from = picture->from;
        g_string_append(out, self->pictures->pdata[picture->picture - 1]);
        add_numbers(out, " ", (float[]){from.x, from.y, from.w, from.h}, 4);
        add_place(out, " > ", list, picture->to);
        add_color(out, picture->tint);
        g_string_append_printf(out, "%s%s%s", picture->flip_x ? " flip_x" : "",
                               picture->flip_y ? " flip_y" : "", picture->smooth ? " smooth" : "");
    } else if (item->kind == DRAW_QUAD) {
        const DrawPoint *corners = item->quad.corners;
        add_place(out, "fill ", list,
                  (DrawRect){corners[0].x, corners[0].y, corners[2].x - corners[0].x,
                             corners[2].y - corners[0].y});
        add_color(out, item->quad.colors[0]);
    } else if (item->kind == DRAW_TEXT) {
        const DrawText *text = &item->text;
        float top = list->height - text->at.y - above_capitals * text->style.size;
        g_string_append_printf(out, "'%s'", draw_list_text(list, text));
        if (text->at.x != 0)
            add_numbers(out, " ",
                        (float[]){text->at.x, top, text->style.size, text->align, text->max_width},
                        5);
        add_color(out, text->color);
    } else if (item->clip.enabled) {
        add_place(out, "clip ", list, item->clip.rect);
    } else {
        g_string_append(out, "no clip");
    }
    g_string_append(out, BLENDS[item->blend]);
    if (item->angle != 0)
        add_numbers(out, " turned ",
                    (float[]){-item->angle, item->pivot.x, list->height - item->pivot.y}, 3);
    g_string_append_c(out, '\n');
}

static void draw_frame(Case *self, const char *words) {
    g_autofree char *line = g_strconcat("scene=0 ", words, NULL);
    g_auto(GStrv) parts = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &parts, NULL));
    g_autofree SkinValue *values = self->values = g_new0(SkinValue, names_of(self).count);
    self->state = (SkinState){values, .bar_lines = self->bar_lines};
    g_string_truncate(self->out, 0);
    for (char **word = parts; *word; word++)
        take_word(self, *word);

    g_autoptr(DrawList) list = draw_list_new();
    skin_draw(self->skin, &self->state, list);
    Diagnostics *problems = skin_problems(self->skin);
    for (size_t i = 0; i < diagnostics_count(problems); i++) {
        const Diagnostic *problem = diagnostics_get(problems, i);
        g_autofree char *file = g_path_get_basename(problem->place.file);
        g_string_append_printf(self->out, "%s:%d: %s\n", file, problem->place.line,
                               problem->message);
    }
    diagnostics_clear(problems);
    for (SkinHit hit; skin_take_hit(self->skin, &hit);)
        add_hit(self, "press", hit);
    for (size_t i = 0; i < list->count; i++)
        add_item(self, list, &list->items[i]);
}

static bool is_marked(const char *line, char mark) {
    return line && (g_str_has_prefix(line, "--") || g_str_has_prefix(line, "//")) &&
           line[2] == mark;
}

static void test_case(gconstpointer path) {
    Case self = {path, .choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                 .pictures = g_ptr_array_new_with_free_func(g_free), .out = g_string_new(NULL),
                 .series = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    load(&self);
    int frames = 0;
    for (char **line = lines; *line; line++) {
        if (!is_marked(*line, '?'))
            continue;
        frames++;
        draw_frame(&self, g_strchomp(*line) + 3);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (char **next = line + 1; is_marked(*next, '='); next++)
            g_string_append_printf(expected, "%s\n", g_strchomp(*next) + 4);
        if (!g_str_equal(expected->str, self.out->str)) {
            g_printerr("%s:%d: %s\nexpected:\n%sbut got:\n%s\n", self.path, (int)(line - lines) + 1,
                       *line, expected->str, self.out->str);
            g_test_fail();
        }
    }
    g_assert_cmpint(frames, >, 0);
    skin_free(self.skin);
    g_hash_table_unref(self.choices);
    g_ptr_array_unref(self.pictures);
    g_ptr_array_unref(self.series);
    g_string_free(self.out, TRUE);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_autofree char *folder = support_source_path("tests/beatoraja/pack");
    g_auto(GStrv) entries = skin_pack_entries(folder);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *stem = stem_of(*entry);
        g_autofree char *name = g_strconcat("/beatoraja/cases/", stem, NULL);
        g_test_add_data_func(name, *entry, test_case);
    }
    return g_test_run();
}
