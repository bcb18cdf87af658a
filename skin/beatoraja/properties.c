#include "skin/beatoraja/properties.h"

#include "base/text.h"
#include "skin/compile/compile.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_OWN_EVENT = 1000,
    LAST_OWN_EVENT = 1999,
    FIRST_OWN_TIMER = 10000,
    LAST_OWN_TIMER = 19999,
    MOST_UNKNOWN_IDS = 1000,
    MOST_WAITING_HITS = 64,
    REGIONS = 3,
    COURSE_TITLES = 10,
    TITLE_SIZE = 256,
    DATE_FIELDS = 6,
    GRADE_GREAT = 1,
    GRADE_POOR = 4,
};

// The names that this file adds to the scene's, for skin/ids.c.
enum {
    ADDED_INPUT,
    ADDED_MUSIC_END,
    ADDED_MUSIC_TIME,
    ADDED_MUSIC_LENGTH,
    ADDED_SKIN_TITLE,
    ADDED_SKIN_AUTHOR,
    ADDED_REGION_JUDGE,
    ADDED_REGION_GRADE = ADDED_REGION_JUDGE + REGIONS,
    ADDED_REGION_DELAY = ADDED_REGION_GRADE + REGIONS,
    ADDED_REGION_COMBO = ADDED_REGION_DELAY + REGIONS,
    ADDED_COURSE_TITLE = ADDED_REGION_COMBO + REGIONS,
    ADDED_LAST_PLAYED = ADDED_COURSE_TITLE + COURSE_TITLES,
    ADDED_LANE_FLASH = ADDED_LAST_PLAYED + DATE_FIELDS,
    // Stands in for any name that the scene lacks, so it is as long as the longest row.
    ADDED_NOTHING = ADDED_LANE_FLASH + LANE_COUNT,
    ADDED_COUNT = ADDED_NOTHING + LANE_COUNT,
};

static const SkinName ADDED_NAMES[ADDED_COUNT] = {
    [ADDED_INPUT] = {SKIN_TIMER, .name = "input"},
    [ADDED_MUSIC_END] = {SKIN_TIMER, .name = "music_end"},
    [ADDED_MUSIC_TIME] = {SKIN_NUMBER, .name = "music_time"},
    [ADDED_MUSIC_LENGTH] = {SKIN_NUMBER, .name = "music_length"},
    [ADDED_SKIN_TITLE] = {SKIN_TEXT, .name = "skin_title"},
    [ADDED_SKIN_AUTHOR] = {SKIN_TEXT, .name = "skin_author"},
    [ADDED_REGION_JUDGE] = {SKIN_TIMER, "region_judge", .count = REGIONS},
    [ADDED_REGION_GRADE] = {SKIN_NUMBER, "region_grade", .count = REGIONS},
    [ADDED_REGION_DELAY] = {SKIN_NUMBER, "region_delay", .count = REGIONS},
    [ADDED_COURSE_TITLE] = {SKIN_TEXT, "course_title", .count = COURSE_TITLES},
    [ADDED_LAST_PLAYED] = {SKIN_NUMBER, "last_played_date", .count = DATE_FIELDS},
    [ADDED_LANE_FLASH] = {SKIN_NUMBER, "lane_flash", .count = LANE_COUNT},
};

struct Property {
    bool is_known, has_warned;
    const Expr *expr;        // NULL where it has no value in this scene
    int button, back_button; // of an event or a slider
    double start_us;         // of a timer: the skin's own, or as last told to a script

    // Of the skin's own timers and events.
    bool is_own;
    Live source, condition;
    int interval_ms;
};

// Timers, grades and errors of the latest judgements: of the play, its sides or its lanes.
typedef struct {
    const SkinValue *timer, *grade, *delay, *combo;
} Judgements;

struct Properties {
    const SkinInfo *info;
    SkinScene scene; // with the added names
    int own_name_count;
    SkinValue *values, *added;
    Inputs inputs;
    Pool pool;
    GHashTable *by_id[IDS_KIND_COUNT];
    int unknown_count;
    GPtrArray *own_timers, *own_events;
    GArray *hits;
    double now_us;
    float offsets[OFFSET_COUNT][OFFSET_FIELD_COUNT];

    LaneSetup lanes;
    Judgements of_play, of_sides, of_lanes;
    const SkinValue *key_on, *long_held, *lift, *cover, *hidden, *hidden_on;
    const SkinValue *time, *length, *outro, *autoplay;
    SkinValue *bombs;
    double bomb_us[LANE_COUNT];

    const SkinValue *title, *course_charts, *last_played;
    SkinValue *subtitle;
    SkinValue *row;
    char course_titles[COURSE_TITLES][TITLE_SIZE];
    double dated_time;
};

static SkinValue *find_value(const Properties *properties, SkinNameKind kind, const char *name,
                             int index) {
    int slot = names_find(scene_names(&properties->scene), kind, name, index);
    return slot == NO_SLOT ? &properties->added[ADDED_NOTHING] : &properties->values[slot];
}

const SkinValue *properties_value(const Properties *properties, SkinNameKind kind, const char *name,
                                  int index) {
    return find_value(properties, kind, name, index);
}

static bool is_lacking(const Properties *properties, const SkinValue *value) {
    return value == &properties->added[ADDED_NOTHING];
}

static Judgements find_judgements(const Properties *self, const char *const names[4], int index) {
    return (Judgements){find_value(self, SKIN_TIMER, names[0], index),
                        find_value(self, SKIN_NUMBER, names[1], index),
                        find_value(self, SKIN_NUMBER, names[2], index),
                        find_value(self, SKIN_NUMBER, names[3], index)};
}

static void find_values(Properties *self) {
    self->of_play = find_judgements(
        self, (const char *[]){"judge", "judge_grade", "judge_delay", "combo"}, NO_INDEX);
    self->of_sides = find_judgements(
        self, (const char *[]){"side_judge", "side_grade", "side_delay", "side_combo"}, 0);
    self->of_lanes =
        find_judgements(self, (const char *[]){"lane_judge", "lane_grade", "lane_delay", ""}, 0);
    self->key_on = find_value(self, SKIN_TIMER, "key_on", 0);
    self->long_held = find_value(self, SKIN_TIMER, "long_bomb", 0);
    self->bombs = find_value(self, SKIN_TIMER, "bomb", 0);
    self->lift = find_value(self, SKIN_NUMBER, "lift_ratio", NO_INDEX);
    self->cover = find_value(self, SKIN_NUMBER, "cover_ratio", NO_INDEX);
    self->hidden = find_value(self, SKIN_NUMBER, "hidden_ratio", NO_INDEX);
    self->hidden_on = find_value(self, SKIN_FLAG, "hidden_on", NO_INDEX);
    self->time = find_value(self, SKIN_NUMBER, "time", NO_INDEX);
    self->length = find_value(self, SKIN_NUMBER, "length", NO_INDEX);
    self->outro = find_value(self, SKIN_NUMBER, "outro", NO_INDEX);
    self->autoplay = find_value(self, SKIN_FLAG, "auto", NO_INDEX);
    self->title = find_value(self, SKIN_TEXT, "title", NO_INDEX);
    self->subtitle = find_value(self, SKIN_TEXT, "subtitle", NO_INDEX);
    self->course_charts = find_value(self, SKIN_LIST, "course_charts", NO_INDEX);
    self->last_played = find_value(self, SKIN_NUMBER, "last_played_time", NO_INDEX);
}

Properties *properties_new(const SkinScene *scene, const SkinInfo *info) {
    Properties *self = g_new0(Properties, 1);
    int count = self->own_name_count = scene->name_count;
    SkinName *names = g_new(SkinName, count + ADDED_COUNT);
    memcpy(names, scene->names, (size_t)count * sizeof *names);
    memcpy(names + count, ADDED_NAMES, sizeof ADDED_NAMES);
    self->info = info;
    self->scene = (SkinScene){scene->name, .names = names, .name_count = count + ADDED_COUNT};
    self->inputs.values = self->values = g_new0(SkinValue, count + ADDED_COUNT);
    self->added = self->values + count;
    self->pool = pool_new();
    for (IdKind kind = 0; kind < IDS_KIND_COUNT; kind++)
        self->by_id[kind] = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->own_timers = g_ptr_array_new();
    self->own_events = g_ptr_array_new();
    self->hits = g_array_sized_new(FALSE, FALSE, sizeof(SkinHit), MOST_WAITING_HITS);
    self->lanes = (LaneSetup){MODE_7K, .regions = 1, .bomb_grade = GRADE_GREAT};
    self->dated_time = -1;
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        self->bomb_us[lane] = INFINITY;
    find_values(self);
    self->row = g_new0(SkinValue, names[self->course_charts - self->values].field_count);
    return self;
}

void properties_free(Properties *self) {
    if (!self)
        return;
    for (IdKind kind = 0; kind < IDS_KIND_COUNT; kind++)
        g_hash_table_unref(self->by_id[kind]);
    g_ptr_array_unref(self->own_timers);
    g_ptr_array_unref(self->own_events);
    g_array_unref(self->hits);
    pool_clear(&self->pool);
    g_free((void *)self->scene.names);
    g_free(self->values);
    g_free(self->row);
    g_free(self);
}

void properties_set_lanes(Properties *self, LaneSetup lanes) {
    self->lanes = lanes;
}

double properties_now_us(const Properties *self) {
    return self->now_us;
}

RegionValues properties_region(const Properties *self, int region) {
    const SkinValue *added = self->added + CLAMP(region, 0, REGIONS - 1);
    return (RegionValues){added + ADDED_REGION_JUDGE, added + ADDED_REGION_GRADE,
                          added + ADDED_REGION_COMBO};
}

float *properties_offset(Properties *self, int id) {
    return self->offsets[id > 0 && id < OFFSET_COUNT ? id : 0];
}

// ---- A frame's state ----

static void set_region(Properties *self, int region, Judgements from, int index) {
    SkinValue *added = self->added + region;
    added[ADDED_REGION_JUDGE] = from.timer[index];
    added[ADDED_REGION_GRADE] = from.grade[index];
    added[ADDED_REGION_DELAY] = from.delay[index];
    added[ADDED_REGION_COMBO] =
        is_lacking(self, from.combo) ? *self->of_play.combo : from.combo[index];
}

static void follow_regions(Properties *self) {
    int regions = self->lanes.regions;
    if (regions == 1 || regions == mode_sides(self->lanes.mode)) {
        for (int region = 0; region < regions; region++)
            set_region(self, region, regions == 1 ? self->of_play : self->of_sides, region);
        return;
    }
    Lane lanes[LANE_COUNT];
    int count = (int)mode_lanes(self->lanes.mode, lanes);
    for (int region = 0; region < regions; region++)
        self->added[ADDED_REGION_JUDGE + region].on = false;
    for (int i = 0; i < count; i++) {
        int region = i * regions / count;
        const SkinValue *timer = &self->of_lanes.timer[lanes[i]];
        const SkinValue *latest = &self->added[ADDED_REGION_JUDGE + region];
        if (timer->on && (!latest->on || timer->number < latest->number))
            set_region(self, region, self->of_lanes, (int)lanes[i]);
    }
}

// The colour of a key's beam: 0 for a press that hit nothing, 1 PGREAT, then early and late for
// each grade, and 8 while a long note is held.
static double lane_flash(const Properties *self, Lane lane) {
    const double held = 8, same_moment_s = 0.002;
    const SkinValue *judged = &self->of_lanes.timer[lane], *pressed = &self->key_on[lane];
    double grade = self->of_lanes.grade[lane].number;
    if (self->long_held[lane].on)
        return held;
    if (pressed->on && (!judged->on || pressed->number + same_moment_s < judged->number))
        return 0;
    if (!pressed->on || grade == GRADE_POOR)
        return self->added[ADDED_LANE_FLASH + lane].number;
    return grade == 0 ? 1 : 2 * grade + (self->of_lanes.delay[lane].number >= 0);
}

static void follow_lanes(Properties *self) {
    for (Lane lane = 0; lane < mode_lanes_end(self->lanes.mode); lane++) {
        self->added[ADDED_LANE_FLASH + lane].number = lane_flash(self, lane);
        const SkinValue *judged = &self->of_lanes.timer[lane];
        if (self->lanes.bomb_grade == GRADE_GREAT || is_lacking(self, self->of_lanes.timer) ||
            is_lacking(self, self->bombs))
            continue;
        if (judged->on && self->of_lanes.grade[lane].number <= self->lanes.bomb_grade)
            self->bomb_us[lane] = self->now_us - judged->number * G_USEC_PER_SEC;
        self->bombs[lane] = skin_timer((self->now_us - self->bomb_us[lane]) / G_USEC_PER_SEC);
    }
}

// Our `time` stops at `length`, a second after the last note. Theirs runs on, and in autoplay
// counts the outro in.
static void follow_music(Properties *self, double elapsed_s) {
    double length_s = self->length->number, end_s = length_s - 1 + MUSIC_END_AFTER_S;
    double time_s = self->time->number, before_s = self->added[ADDED_MUSIC_TIME].number;
    if (length_s > 0 && time_s >= length_s && before_s >= length_s)
        time_s = before_s + MAX(elapsed_s, 0);
    self->added[ADDED_MUSIC_TIME].number = time_s;
    self->added[ADDED_MUSIC_LENGTH].number = end_s + (self->autoplay->on ? self->outro->number : 0);
    self->added[ADDED_MUSIC_END] = skin_timer(time_s - end_s);
}

static void follow_offsets(Properties *self, double elapsed_s) {
    enum { TURNTABLE = 1, COVER = 4 };
    const double idle_degrees = 1000.0 / 6; // a second; the two sides turn opposite ways
    for (int side = 0; side < 2; side++) {
        double speed = (side == 0 ? -1 : 1) * (self->key_on[lane_at(side, 0)].on ? -1 : 1);
        float *angle = &self->offsets[TURNTABLE + side][OFFSET_R];
        *angle = (float)fmod(*angle + speed * idle_degrees * elapsed_s, 360);
    }
    float height = self->lanes.height;
    bool hides = self->hidden_on->on || self->hidden->number > 0;
    self->offsets[OFFSET_LIFT][OFFSET_Y] = height * (float)self->lift->number;
    self->offsets[COVER][OFFSET_Y] = -height * (float)self->cover->number;
    self->offsets[OFFSET_HIDDEN][OFFSET_Y] = height * (float)self->hidden->number;
    self->offsets[OFFSET_HIDDEN][OFFSET_A] = hides ? 0 : -255;
}

static void follow_course(Properties *self) {
    const SkinList *charts = &self->course_charts->list;
    NameTable fields = list_fields(&self->scene.names[self->course_charts - self->values]);
    int title = charts->count > 0 ? names_find(fields, SKIN_TEXT, "title", NO_INDEX) : NO_SLOT;
    for (int i = 0; i < COURSE_TITLES; i++) {
        const char *text = NULL;
        if (title != NO_SLOT && i < charts->count && charts->fill_row) {
            memset(self->row, 0, (size_t)fields.count * sizeof *self->row);
            charts->fill_row(charts->data, i, self->row);
            text = self->row[title].text;
        }
        g_strlcpy(self->course_titles[i], text ? text : "", TITLE_SIZE);
        self->added[ADDED_COURSE_TITLE + i].text = self->course_titles[i];
    }
}

static void follow_date(Properties *self) {
    static int (*const FIELDS[DATE_FIELDS])(GDateTime *) = {
        g_date_time_get_year, g_date_time_get_month,  g_date_time_get_day_of_month,
        g_date_time_get_hour, g_date_time_get_minute, g_date_time_get_second};
    if (self->dated_time == self->last_played->number)
        return;
    self->dated_time = self->last_played->number;
    g_autoptr(GDateTime) date =
        self->dated_time > 0 ? g_date_time_new_from_unix_local((gint64)self->dated_time) : NULL;
    for (int i = 0; i < DATE_FIELDS; i++)
        self->added[ADDED_LAST_PLAYED + i].number = date ? FIELDS[i](date) : NUMBER_NONE;
}

// Enough that a script's sums make sense.
static void make_up_state(Properties *self) {
    static const struct {
        const char *name;
        double number;
    } NUMBERS[] = {
        {"total_notes", 1000},
        {"notes_judged", 1000},
        {"max_ex_score", 2000},
        {"ex_score", 1500},
        {"pgreat", 600},
        {"great", 300},
        {"good", 100},
        {"max_combo", 1000},
        {"rate", 75},
        {"level", 7},
        {"difficulty", 3},
        {"length", 120},
        {"bpm", 150},
        {"min_bpm", 150},
        {"max_bpm", 150},
        {"main_bpm", 150},
        {"gauge_total", 300},
        {"hispeed", 200},
        {"green_number", 300},
        {"gauge_type", 2},
        {"gauge", 80},
        {"gauge_percent", 80},
        {"lamp", 4},
        {"clock_year", 2020},
        {"clock_month", 1},
        {"clock_day", 1},
    };
    memset(self->values, 0, (size_t)self->own_name_count * sizeof *self->values);
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBERS); i++)
        find_value(self, SKIN_NUMBER, NUMBERS[i].name, NO_INDEX)->number = NUMBERS[i].number;
    find_value(self, SKIN_TEXT, "title", NO_INDEX)->text = "Title";
    find_value(self, SKIN_TEXT, "mode", NO_INDEX)->text = "7k";
    find_value(self, SKIN_FLAG, "song", NO_INDEX)->on = true;
    self->values[SKIN_SCENE_TIMER] = skin_timer(0);
    self->added[ADDED_NOTHING] = (SkinValue){0};
}

void properties_update(Properties *self, const SkinState *state) {
    if (state)
        memcpy(self->values, state->values, (size_t)self->own_name_count * sizeof *self->values);
    else
        make_up_state(self);
    double now_s = self->values[SKIN_SCENE_TIMER].number;
    double elapsed_s = now_s - self->now_us / G_USEC_PER_SEC;
    self->now_us = round(now_s * G_USEC_PER_SEC);
    self->added[ADDED_INPUT] = skin_timer(now_s - self->info->start_input_s);
    self->added[ADDED_SKIN_TITLE].text = self->info->title;
    self->added[ADDED_SKIN_AUTHOR].text = self->info->author;
    if (!is_lacking(self, self->key_on)) {
        follow_regions(self);
        follow_lanes(self);
        follow_music(self, elapsed_s);
        follow_offsets(self, elapsed_s);
    }
    // Song select takes a chart's name from its title, and these skins join the two.
    if (self->title->text && self->subtitle->text &&
        strstr(self->title->text, self->subtitle->text))
        self->subtitle->text = "";
    follow_course(self);
    follow_date(self);
}

// ---- Ids ----

static int find_button(const Properties *self, const char *name) {
    return name ? names_find(scene_names(&self->scene), SKIN_BUTTON, name, NO_INDEX) : NO_SLOT;
}

static bool is_own_id(IdKind kind, int id) {
    return (kind == IDS_TIMER && id >= FIRST_OWN_TIMER && id <= LAST_OWN_TIMER) ||
           (kind == IDS_EVENT && id >= FIRST_OWN_EVENT && id <= LAST_OWN_EVENT);
}

static Property bind(Properties *self, IdKind kind, int id) {
    Property property = {.button = NO_SLOT, .back_button = NO_SLOT, .start_us = TIMER_OFF_US};
    BeatorajaMeaning meaning = {0};
    property.is_own = is_own_id(kind, id);
    property.is_known = property.is_own || beatoraja_id_find(kind, id, self->scene.name, &meaning);
    g_autofree char *expression = meaning.expression;
    property.button = find_button(self, kind == IDS_EVENT ? expression : meaning.button);
    property.back_button = meaning.back ? find_button(self, meaning.back) : property.button;
    ExpressionUse use = kind == IDS_TEXT                          ? EXPRESSION_TEXT
                        : kind == IDS_OPTION || kind == IDS_TIMER ? EXPRESSION_CONDITION
                                                                  : EXPRESSION_NUMBER;
    if (expression && kind != IDS_EVENT)
        property.expr = compile_expression(expression, use, &self->scene, &self->pool);
    if (kind == IDS_TIMER && property.expr && property.expr->op != OP_IS_ON)
        property.expr = NULL;
    return property;
}

// NULL only once a skin has asked for very many ids that do not exist.
static Property *find_property(Properties *self, IdKind kind, int id) {
    Property *known = g_hash_table_lookup(self->by_id[kind], GINT_TO_POINTER(id));
    if (known)
        return known;
    Property property = bind(self, kind, id);
    if (!property.is_known && self->unknown_count >= MOST_UNKNOWN_IDS)
        return NULL;
    self->unknown_count += !property.is_known;
    known = g_memdup2(&property, sizeof property);
    g_hash_table_insert(self->by_id[kind], GINT_TO_POINTER(id), known);
    return known;
}

bool properties_know(Properties *self, IdKind kind, int id) {
    const Property *property = find_property(self, kind, id);
    return property && property->is_known;
}

bool properties_bind(Properties *self, IdKind kind, int id) {
    const Property *property = find_property(self, kind, id);
    return property &&
           (kind == IDS_EVENT ? property->back_button != NO_SLOT : property->expr != NULL);
}

Live live_of_id(lua_State *lua, Properties *self, IdKind kind, int id, Place place) {
    static const char *const NOUNS[IDS_KIND_COUNT] = {
        [IDS_TIMER] = "timer", [IDS_OPTION] = "option", [IDS_NUMBER] = "number",
        [IDS_TEXT] = "string", [IDS_BUTTON] = "index",  [IDS_RATE] = "rate",
        [IDS_FLOAT] = "float", [IDS_EVENT] = "event"};
    bool is_negated = kind == IDS_OPTION && id < 0;
    id = is_negated ? -MAX(id, -G_MAXINT) : id;
    Property *property = find_property(self, kind, id);
    if (property && property->is_known)
        return (Live){property, .is_negated = is_negated};
    if (property && !property->has_warned && id > 0)
        sandbox_warn(lua, place, "%s %d has no counterpart here", NOUNS[kind], id);
    if (property)
        property->has_warned = true;
    // But a timer that is given and never starts hides what it times.
    return (Live){.property = kind == IDS_TIMER && id >= 0 ? property : NULL};
}

// ---- Live values ----

static bool call(lua_State *lua, int function) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    return sandbox_call(lua, 0, 1);
}

static double call_for_number(lua_State *lua, int function, double failed) {
    if (!call(lua, function))
        return failed;
    double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return isnan(number) ? 0 : number;
}

bool live_truth(lua_State *lua, const Properties *self, Live live) {
    if (live.property) {
        const Expr *expr = live.property->expr;
        return (expr && expr_number(expr, &self->inputs) != 0) != live.is_negated;
    }
    if (!live.function || !call(lua, live.function))
        return false;
    bool truth = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return truth;
}

double live_number(lua_State *lua, const Properties *self, Live live) {
    if (live.function)
        return call_for_number(lua, live.function, 0);
    const Expr *expr = live.property ? live.property->expr : NULL;
    double number = expr ? expr_number(expr, &self->inputs) : NUMBER_NONE;
    return isnan(number) ? NUMBER_NONE : number;
}

const char *live_text(lua_State *lua, const Properties *self, Live live, TextBuffer *buffer) {
    if (live.property && live.property->expr)
        return expr_text(live.property->expr, &self->inputs, buffer);
    text_buffer_clear(buffer);
    if (!live.function || !call(lua, live.function))
        return buffer->text;
    const char *text = lua_tostring(lua, -1), *end = text;
    if (text) {
        g_utf8_validate_len(text, text_length_within(text, TEXT_BUFFER_SIZE - 1), &end);
        text_buffer_append(buffer, text, (size_t)(end - text));
    }
    lua_pop(lua, 1);
    return buffer->text;
}

double live_start_us(lua_State *lua, const Properties *self, Live live) {
    // Scripts compare starts to see a timer start again, so rounding must not move one.
    const double same_start_us = 2000;
    Property *property = live.property;
    if (!property)
        return live.function ? call_for_number(lua, live.function, TIMER_OFF_US) : TIMER_OFF_US;
    if (!property->expr)
        return property->start_us;
    const SkinValue *timer = &self->values[property->expr->slot.index];
    double start_us =
        timer->on ? round(self->now_us - timer->number * G_USEC_PER_SEC) : TIMER_OFF_US;
    if (!(fabs(start_us - property->start_us) < same_start_us) || property->start_us > self->now_us)
        property->start_us = start_us;
    return property->start_us;
}

bool live_elapsed_ms(lua_State *lua, const Properties *self, Live live, int64_t *elapsed_ms) {
    double elapsed_us = self->now_us;
    if (live.property && live.property->expr) {
        const SkinValue *timer = &self->values[live.property->expr->slot.index];
        if (!timer->on)
            return false;
        elapsed_us = round(timer->number * G_USEC_PER_SEC);
    } else if (live_is_given(live)) {
        double start_us = live_start_us(lua, self, live);
        if (start_us <= TIMER_OFF_US)
            return false;
        elapsed_us -= start_us;
    }
    *elapsed_ms = (int64_t)floor(bounded(elapsed_us) / 1000);
    return true;
}

// ---- Events ----

static void queue_hit(Properties *self, int button, double value) {
    SkinHit hit = {button, -1, -1, -1, {(float)value, (float)value}};
    if (button != NO_SLOT && self->hits->len < MOST_WAITING_HITS)
        g_array_append_val(self->hits, hit);
}

bool properties_take_hit(Properties *self, SkinHit *hit) {
    if (self->hits->len == 0)
        return false;
    *hit = g_array_index(self->hits, SkinHit, 0);
    g_array_remove_index(self->hits, 0);
    return true;
}

void live_fire(lua_State *lua, Properties *self, Live event, int step, int second) {
    // One of the skin's events may name another, but not go round in a ring.
    for (int hops = 0; event.property && event.property->is_own && hops < LIMIT_NESTING; hops++) {
        event.property->start_us = self->now_us;
        event = event.property->source;
    }
    if (event.property) {
        queue_hit(self, step < 0 ? event.property->back_button : event.property->button, 0);
    } else if (event.function) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, event.function);
        lua_pushinteger(lua, step);
        lua_pushinteger(lua, second);
        sandbox_call(lua, 2, 0);
    }
}

void live_drag(lua_State *lua, Properties *self, Live rate, double value) {
    value = value > 0 ? MIN(value, 1) : 0;
    if (rate.function) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, rate.function);
        lua_pushnumber(lua, value);
        sandbox_call(lua, 1, 0);
    }
    queue_hit(self, live_button(rate), value);
}

int live_button(Live live) {
    return live.property ? live.property->button : NO_SLOT;
}

// ---- The skin's own timers and events ----

// One with an id outside the skin's range cannot be named, but still runs in each frame.
static Property *define_own(Properties *self, IdKind kind, int id, Live source, GPtrArray *list) {
    Property *property = find_property(self, kind, is_own_id(kind, id) ? id : -1 - (int)list->len);
    if (property)
        property->is_own = true;
    if (property && !g_ptr_array_find(list, property, NULL))
        g_ptr_array_add(list, property);
    if (property)
        property->source = source;
    return property;
}

void properties_add_timer(Properties *self, int id, Live source) {
    define_own(self, IDS_TIMER, id, source, self->own_timers);
}

bool properties_set_timer(Properties *self, int id, double start_us) {
    Property *timer = is_own_id(IDS_TIMER, id) ? find_property(self, IDS_TIMER, id) : NULL;
    if (timer && !live_is_given(timer->source))
        timer->start_us = isnan(start_us) ? 0 : trunc(start_us);
    return timer != NULL;
}

void properties_add_event(Properties *self, int id, Live action, Live condition, int interval_ms) {
    Property *event = define_own(self, IDS_EVENT, id, action, self->own_events);
    if (event) {
        event->condition = condition;
        event->interval_ms = interval_ms;
    }
}

void properties_run_own(lua_State *lua, Properties *self) {
    for (guint i = 0; i < self->own_timers->len; i++) {
        Property *timer = self->own_timers->pdata[i];
        if (live_is_given(timer->source))
            timer->start_us = live_start_us(lua, self, timer->source);
    }
    for (guint i = 0; i < self->own_events->len; i++) {
        Property *event = self->own_events->pdata[i];
        if (live_truth(lua, self, event->condition) &&
            (self->now_us - event->start_us) / 1000 >= event->interval_ms)
            live_fire(lua, self, (Live){.property = event}, 0, 0);
    }
}
