#include "screens/study/practice_screen.h"

#include "app/menu.h"
#include "history/hands.h"
#include "history/lost_measures.h"
#include "rules/gauge_rules.h"
#include "screens/song/song_values.h"
#include "screens/study/pass_list.h"
#include "settings/labels.h"

#include <glib/gi18n.h>
#include <math.h>

// clang-format off
#define PRACTICE_NAMES(NAME, ARRAY) \
    NAME(PRACTICE_SONG, SKIN_TEXT, "song", "The song's title and subtitle.") \
    NAME(PRACTICE_SHMUP, SKIN_FLAG, "shmup", "It is a stage that is practised.") \
    NAME(PRACTICE_DENSITY, SKIN_SERIES, "density", "Notes per second, through the song.") \
    NAME(PRACTICE_LOST, SKIN_SERIES, "lost", "Where the player's latest plays missed, or the ship was hit, 0 to 1, at the same points.") \
    NAME(PRACTICE_LOST_PLAYS, SKIN_NUMBER, "lost_plays", "The plays or runs that `lost` comes from.") \
    NAME(PRACTICE_START, SKIN_NUMBER, "range_start", "Where across `density` the range starts, 0 to 1.") \
    NAME(PRACTICE_END, SKIN_NUMBER, "range_end", "Where it ends.") \
    NAME(PRACTICE_FROM, SKIN_NUMBER, "from_measure", "The range's first measure.") \
    NAME(PRACTICE_TO, SKIN_NUMBER, "to_measure", "The range's last measure.") \
    NAME(PRACTICE_SECONDS, SKIN_NUMBER, "range_seconds", "How long a pass takes, at the chosen speed.") \
    NAME(PRACTICE_NOTES, SKIN_NUMBER, "range_notes", "The chart's notes in the range.") \
    NAME(PRACTICE_START_KEY, SKIN_TEXT, "start_key", "What starts, whichever row is selected.") \
    NAME(PRACTICE_GRAPH, SKIN_BUTTON, "range", "Moves the nearer end of the range to the place across it.") \
    NAME(PRACTICE_PASSES, SKIN_LIST, "passes", "The passes in practice of this chart, newest first.", SKIN_FIELDS(PASS_NAME_TABLE))
// clang-format on

SKIN_ENUM(PRACTICE_NAMES, MENU_NAMES_END, PRACTICE_NAME_COUNT);
static const SkinName NAMES[PRACTICE_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES) SKIN_TABLE(PRACTICE_NAMES)};

const SkinScene practice_names = {
    .name = "practice",
    .doc = "Setting practice up.",
    .names = NAMES,
    .name_count = PRACTICE_NAME_COUNT,
};

enum {
    GRAPH_POINTS = 152,
    SPEED_STEP = 5,
    GAUGE_STEP = 2,
    TOTAL_STEP = 10,
    USUAL_MOST_TOTAL = 1000
};

// The choices of lanes that follow the options.
enum { LANES_FIXED = LANES_COUNT, LANES_WORST, LANES_KINDEST };
enum { NO_KEY = -1 };

typedef struct {
    Menu menu;
    SongScreen *song;
    const Chart *chart;
    char *title;
    bool is_starting;

    // As they are being chosen.
    PracticeRange range;
    PlayOptions play;
    ShmupOptions run;
    int lanes_choice;   // a LaneOption, or one of those above
    int edited_key;     // the id of the row of a fixed order that was changed last, or NO_KEY,
    LaneOrder unedited; // and the order before that

    float density[GRAPH_POINTS], lost_shares[GRAPH_POINTS];
    PassList passes;

    JobQueue *worker;
    atomic_bool is_closing;
    char *stage_name; // once its runs have been asked for
    Difficulty difficulty;
    bool has_read; // until then, the rest is the worker's
    LostMeasures lost;
    Hands hands;
} PracticeScreen;

static bool is_shmup(const PracticeScreen *self) {
    return session_request(self->song->session)->game == GAME_SHMUP;
}

// ---- The graph ----

// A stage may end before its song does.
static int last_measure(const PracticeScreen *self) {
    const Chart *chart = self->chart;
    int last = MAX((int)chart->measure_count - 2, 0);
    const LoadedStage *stage = is_shmup(self) ? session_shmup(self->song->session)->stage : NULL;
    double end_s =
        stage ? us_to_seconds(stage_plan_info(stage->plan)->end_us) : song_length_s(chart);
    while (last > 0 && chart->measures[last].time_s >= end_s)
        last--;
    return last;
}

static int measure_at_share(const Chart *chart, double share) {
    return song_measure_at(chart, share * song_length_s(chart));
}

static void draw_density(PracticeScreen *self) {
    const Chart *chart = self->chart;
    for (int point = 0; point < GRAPH_POINTS; point++) {
        // Over a second at least, or a short song's bars would be single notes.
        double length_s = song_length_s(chart), middle_s = length_s * (point + 0.5) / GRAPH_POINTS;
        double reach_s = MAX(length_s / GRAPH_POINTS, 1) / 2;
        size_t notes = chart_first_note_from(chart, middle_s + reach_s) -
                       chart_first_note_from(chart, middle_s - reach_s);
        self->density[point] = (float)((double)notes / (2 * reach_s));
    }
}

// Each point shows the worst of the measures that it covers.
static void draw_lost(PracticeScreen *self) {
    const LostMeasures *lost = &self->lost;
    int most = 1;
    for (int measure = 0; measure < lost->measure_count; measure++)
        most = MAX(most, lost->misses[measure]);
    for (int point = 0; point < GRAPH_POINTS; point++) {
        int first = measure_at_share(self->chart, (point + 0.5) / GRAPH_POINTS);
        int next = measure_at_share(self->chart, (point + 1.5) / GRAPH_POINTS);
        int misses = 0;
        for (int measure = first; measure < MIN(MAX(next, first + 1), lost->measure_count);
             measure++)
            misses = MAX(misses, lost->misses[measure]);
        self->lost_shares[point] = (float)misses / (float)most;
    }
}

static void read_history(void *data) {
    PracticeScreen *self = data;
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    self->lost = lost_measures_load(scores, self->chart);
    self->hands = hands_load(scores, self->chart->mode, &self->is_closing);
}

static void take_history(void *data) {
    PracticeScreen *self = data;
    self->has_read = true;
    draw_lost(self);
    menu_refresh(&self->menu);
}

static void read_runs(void *data) {
    PracticeScreen *self = data;
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    self->lost = lost_measures_load_hits(scores, self->chart, self->stage_name, self->difficulty,
                                         &self->is_closing);
}

// With no run that led here. A generated stage has no name until it has been laid out.
static void ask_for_runs(PracticeScreen *self) {
    const Session *session = self->song->session;
    if (!is_shmup(self) || self->song->hits_us || self->stage_name || !session_is_set_up(session))
        return;
    const LoadedStage *loaded = session_shmup(session)->stage;
    self->stage_name = g_strdup(stage_info(loaded->stage)->name);
    self->difficulty = stage_plan_info(loaded->plan)->difficulty;
    job_queue_add(self->worker, read_runs, take_history, self);
}

static void take_hits(PracticeScreen *self) {
    const GArray *hits_us = self->song->hits_us;
    self->lost = lost_measures_load(NULL, self->chart);
    self->lost.plays = 1;
    for (guint i = 0; i < hits_us->len; i++) {
        double time_s = us_to_seconds(g_array_index(hits_us, int64_t, i));
        self->lost.misses[song_measure_at(self->chart, time_s)]++;
    }
    take_history(self);
}

// ---- Starting ----

static PlayOptions play_options_of(const PracticeScreen *self) {
    PlayOptions options = self->play;
    options.practice = true;
    options.practice_from = self->range.from_measure;
    options.practice_to = self->range.to_measure;
    options.speed_percent = self->range.speed_percent;
    options.gauge_shift = SHIFT_CONTINUE; // the chosen gauge, to the end of each pass
    LaneOrder worst, kindest;
    if (self->lanes_choice > LANES_FIXED &&
        hands_choose_orders(&self->hands, self->chart, &options, &worst, &kindest))
        play_options_fix_order(&options, self->lanes_choice == LANES_WORST ? &worst : &kindest,
                               self->chart->mode);
    return options;
}

static ShmupOptions run_options_of(const PracticeScreen *self) {
    ShmupOptions options = self->run;
    options.is_practice = options.no_fail = true;
    options.health_percent = 0;
    options.from_beat = self->chart->measures[self->range.from_measure].beat;
    options.to_beat = self->range.to_measure < last_measure(self)
                          ? self->chart->measures[self->range.to_measure + 1].beat
                          : 0;
    options.speed_percent = self->range.speed_percent;
    return options;
}

static void start(PracticeScreen *self) {
    if (is_shmup(self)) {
        ShmupOptions options = run_options_of(self);
        song_screen_retry_run(self->song, &options);
    } else {
        PlayOptions options = play_options_of(self);
        song_screen_retry(self->song, &options);
    }
    app_pop(self->menu.screen.app);
}

static void ask_to_start(Menu *menu, const Row *row) {
    ((PracticeScreen *)menu)->is_starting = true;
}

// ---- The rows that both games have ----

static void set_from(Menu *menu, const Row *row, double value) {
    PracticeRange *range = &((PracticeScreen *)menu)->range;
    range->from_measure = (int)value;
    range->to_measure = MAX(range->to_measure, range->from_measure);
}

static void set_to(Menu *menu, const Row *row, double value) {
    PracticeRange *range = &((PracticeScreen *)menu)->range;
    range->to_measure = (int)value;
    range->from_measure = MIN(range->from_measure, range->to_measure);
}

static void set_speed(Menu *menu, const Row *row, double value) {
    ((PracticeScreen *)menu)->range.speed_percent = (int)value;
}

static void choose_lost_measures(Menu *menu, const Row *row) {
    PracticeScreen *self = (PracticeScreen *)menu;
    LostStretch stretch;
    if (!lost_measures_worst(&self->lost, &stretch))
        return;
    self->range.from_measure = MIN(stretch.first_measure, last_measure(self));
    self->range.to_measure = MIN(stretch.last_measure, last_measure(self));
}

static void add_number(Rows *rows, Row row, const char *unit) {
    g_autofree char *text = g_strdup_printf("%.0f%s", row.value, unit);
    row.kind = ROW_NUMBER;
    row.text = text;
    rows_add(rows, row);
}

static void add_range_rows(PracticeScreen *self, Rows *rows) {
    int last = last_measure(self);
    add_number(rows,
               (Row){.label = _("From measure"),
                     .help = _("A pass starts two seconds before it. A click on the graph moves "
                               "the nearer end of the range."),
                     .set = set_from,
                     .value = self->range.from_measure,
                     .max = last,
                     .step = 1},
               "");
    add_number(rows,
               (Row){.label = _("To measure"),
                     .help = _("The last measure of a pass. The next pass then starts by itself."),
                     .set = set_to,
                     .value = self->range.to_measure,
                     .initial = last,
                     .max = last,
                     .step = 1},
               "");
    add_number(rows,
               (Row){.label = _("Speed"),
                     .help = _("The timing windows stay the same to your hands."),
                     .set = set_speed,
                     .value = self->range.speed_percent,
                     .initial = 100,
                     .min = PRACTICE_SLOWEST_PERCENT,
                     .max = PRACTICE_FASTEST_PERCENT,
                     .step = SPEED_STEP},
               "%");
}

// It is always there, so that no row moves under the cursor when the plays have been read.
static void add_lost_row(PracticeScreen *self, Rows *rows) {
    LostStretch stretch;
    bool is_known = self->has_read && lost_measures_worst(&self->lost, &stretch);
    g_autofree char *measures =
        is_known ? g_strdup_printf("%d–%d", stretch.first_measure, stretch.last_measure) : NULL;
    rows_add(rows,
             (Row){.label = _("Where you lose most"),
                   .text = is_known ? measures : "–",
                   .help = _("Sets the range to the measures with the most red on the graph."),
                   .activate = is_known ? choose_lost_measures : NULL,
                   .verb = is_known ? _("Choose") : NULL});
}

// ---- The gauge and the judge ----

// The rule and the TOTAL that the chosen gauge has on this chart, left as it is.
static GaugeRule gauge_rule(const PracticeScreen *self) {
    return gauge_rule_for(session_rhythm(self->song->session)->sheet, self->play.gauge);
}

static double charts_total(const PracticeScreen *self) {
    const Sheet *sheet = session_rhythm(self->song->session)->sheet;
    double total = gauge_total(self->chart, self->play.rules, MAX(sheet->gauge_notes, 1));
    return CLAMP(round(total), TOTAL_STEP, PLAY_TOTAL_MAX);
}

static void set_gauge(Menu *menu, const Row *row, double value) {
    ((PracticeScreen *)menu)->play.gauge = (GaugeKind)value;
}

static void set_starting_gauge(Menu *menu, const Row *row, double value) {
    PlayCarry *carry = &((PracticeScreen *)menu)->play.carry;
    *carry = (PlayCarry){.present = value != row->initial};
    for (GaugeKind kind = 0; carry->present && kind < GAUGE_COUNT; kind++)
        carry->gauges[kind] = value;
}

static void set_rank(Menu *menu, const Row *row, double value) {
    ((PracticeScreen *)menu)->play.rank = (int)value;
}

static void set_total(Menu *menu, const Row *row, double value) {
    ((PracticeScreen *)menu)->play.total = value == row->initial ? 0 : (int)value;
}

static void add_gauge_rows(PracticeScreen *self, Rows *rows) {
    const PlayOptions *options = &self->play;
    const char *gauges[GAUGE_CHOICE_COUNT + 1] = {0};
    for (GaugeKind kind = 0; kind < GAUGE_CHOICE_COUNT; kind++)
        gauges[kind] = setting_label_of_choice(SETTING_PLAY_GAUGE, GAUGE_CHOICE_NAMES[kind]);
    rows_add(rows, (Row){ROW_CHOICE, _("Gauge"),
                         .help = _("A pass goes on to its end even if the gauge runs out."),
                         .set = set_gauge, .value = options->gauge, .choices = (char **)gauges,
                         .has_no_default = true});

    GaugeRule rule = gauge_rule(self);
    double start = options->carry.present ? options->carry.gauges[options->gauge] : rule.start;
    add_number(rows,
               (Row){.label = _("Starting gauge"),
                     .help = _("Where the gauge stands as each pass starts."),
                     .set = set_starting_gauge,
                     .value = MIN(start, rule.top),
                     .initial = rule.start,
                     .min = GAUGE_STEP,
                     .max = rule.top,
                     .step = GAUGE_STEP},
               "%");

    // LR2 has no window of its own for #RANK 4.
    const char *ranks[PLAY_RANK_COUNT + 2] = {
        _("The chart's"), "VERY HARD", "HARD",
        "NORMAL",         "EASY",      options->rules == RULES_LR2 ? NULL : "VERY EASY"};
    rows_add(rows, (Row){ROW_CHOICE, _("Judge rank"), .help = _("How wide the timing windows are."),
                         .set = set_rank, .value = options->rank, .choices = (char **)ranks});

    double total = charts_total(self);
    add_number(rows,
               (Row){.label = "TOTAL",
                     .help = _("How much of the gauge the whole chart's notes would fill."),
                     .set = set_total,
                     .value = options->total > 0 ? options->total : total,
                     .initial = total,
                     .min = TOTAL_STEP,
                     .max = MAX(total, USUAL_MOST_TOTAL),
                     .step = TOTAL_STEP},
               "");
}

// ---- The lanes ----

// It starts from the order that was last dealt, so that a shuffle can be kept or mended.
static LaneOrder present_order(const PracticeScreen *self) {
    Mode mode = self->chart->mode;
    g_autofree char *dealt = sheet_lane_order(session_rhythm(self->song->session)->sheet, '/');
    LaneOrder order = {0};
    if (dealt && lane_order_parse(dealt, &order, NULL) && lane_order_check(&order, mode, NULL) &&
        order.counts[0] > 0 && order.counts[mode_sides(mode) - 1] > 0)
        return order;
    order = (LaneOrder){0};
    for (int side = 0; side < mode_sides(mode); side++)
        for (; order.counts[side] < mode_keys_per_side(mode); order.counts[side]++)
            order.sources[side][order.counts[side]] = (uint8_t)(order.counts[side] + 1);
    return order;
}

static void set_lanes(Menu *menu, const Row *row, double value) {
    PracticeScreen *self = (PracticeScreen *)menu;
    PlayOptions *options = &self->play;
    self->lanes_choice = (int)value;
    self->edited_key = NO_KEY;
    options->order = (LaneOrder){0};
    options->lanes = options->lanes_p2 = value < LANES_FIXED ? (LaneOption)value : LANES_NORMAL;
    LaneOrder order = present_order(self);
    if (value == LANES_FIXED)
        play_options_fix_order(options, &order, self->chart->mode);
}

static void set_second_lanes(Menu *menu, const Row *row, double value) {
    ((PracticeScreen *)menu)->play.lanes_p2 = (LaneOption)value;
}

// The key that had this lane gets the one that is given up. Keys whose lanes were only stepped
// through on the way keep theirs.
static void set_key_source(Menu *menu, const Row *row, double value) {
    PracticeScreen *self = (PracticeScreen *)menu;
    LaneOrder *order = &self->play.order;
    if (self->edited_key != row->id)
        self->unedited = *order;
    self->edited_key = row->id;
    *order = self->unedited;
    int side = row->id / LANE_ORDER_MAX_KEYS, key = row->id % LANE_ORDER_MAX_KEYS;
    uint8_t *sources = order->sources[side];
    for (int other = 0; other < order->counts[side]; other++)
        if (sources[other] == (uint8_t)value)
            sources[other] = sources[key];
    sources[key] = (uint8_t)value;
}

static void add_key_rows(PracticeScreen *self, Rows *rows) {
    const LaneOrder *order = &self->play.order;
    for (int side = 0; side < LANE_ORDER_SIDES; side++) {
        for (int key = 0; key < order->counts[side]; key++) {
            g_autofree char *label = g_strdup_printf(
                side == 0 ? _("Under key %d") : _("Under key %d, second side"), key + 1);
            add_number(rows,
                       (Row){.label = label,
                             .help = _("The chart's lane that this key plays."),
                             .id = side * LANE_ORDER_MAX_KEYS + key,
                             .set = set_key_source,
                             .value = order->sources[side][key],
                             .min = 1,
                             .max = order->counts[side],
                             .step = 1,
                             .has_no_default = true},
                       "");
        }
    }
}

static char *lanes_help(const PracticeScreen *self) {
    if (self->lanes_choice <= LANES_FIXED)
        return g_strdup(_("A shuffle stays the same from pass to pass."));
    PlayOptions options = play_options_of(self);
    g_autofree char *order = lane_order_format(&options.order);
    g_autofree char *weakness = weakness_label(&self->hands.weaknesses[0]);
    if (!*order)
        return g_strdup(_("In these measures every order is alike for your hands."));
    return g_strdup_printf(self->lanes_choice == LANES_WORST
                               ? _("%s puts the most on where you are weak: %s.")
                               : _("%s puts the least on where you are weak: %s."),
                           order, weakness);
}

static void add_lane_rows(PracticeScreen *self, Rows *rows) {
    const char *lanes[LANES_KINDEST + 2] = {0};
    for (LaneOption option = 0; option < LANES_COUNT; option++)
        lanes[option] = setting_label_of_choice(SETTING_PLAY_LANES, LANE_OPTION_NAMES[option]);
    lanes[LANES_FIXED] = _("Fixed order");
    if (self->has_read && self->hands.count > 0) {
        lanes[LANES_WORST] = _("Your worst order");
        lanes[LANES_KINDEST] = _("Your best order");
    }
    g_autofree char *help = lanes_help(self);
    rows_add(rows, (Row){ROW_CHOICE, _("Lanes"), .help = help, .set = set_lanes,
                         .value = self->lanes_choice, .choices = (char **)lanes});
    lanes[LANES_FIXED] = NULL;
    if (self->lanes_choice == LANES_FIXED)
        add_key_rows(self, rows);
    else if (self->lanes_choice < LANES_FIXED && mode_sides(self->chart->mode) == 2)
        rows_add(rows,
                 (Row){ROW_CHOICE, _("Lanes, second side"), .help = help, .set = set_second_lanes,
                       .value = self->play.lanes_p2, .choices = (char **)lanes});
}

// ---- The screen ----

static void set_ship(Menu *menu, const Row *row, double value) {
    ((PracticeScreen *)menu)->run.ship = (ShipKind)value;
}

static void add_ship_row(PracticeScreen *self, Rows *rows) {
    const char *ships[SHIP_COUNT + 1] = {0};
    for (ShipKind ship = 0; ship < SHIP_COUNT; ship++)
        ships[ship] = setting_label_of_choice(SETTING_SHMUP_SHIP, SHIP_NAMES[ship]);
    rows_add(rows, (Row){ROW_CHOICE, _("Ship"),
                         .help = _("It flies on with no health. Some stages bring their own."),
                         .set = set_ship, .value = self->run.ship, .choices = (char **)ships,
                         .has_no_default = true});
}

static void add_rows(Menu *menu, Rows *rows) {
    PracticeScreen *self = (PracticeScreen *)menu;
    rows_add(rows, (Row){.label = _("Start practice"),
                         .help = _("The range loops until you come back here. Each pass goes into "
                                   "the log, and none sets a best."),
                         .activate = ask_to_start,
                         .verb = _("Choose")});
    add_range_rows(self, rows);
    add_lost_row(self, rows);
    if (is_shmup(self)) {
        add_ship_row(self, rows);
        return;
    }
    add_gauge_rows(self, rows);
    add_lane_rows(self, rows);
}

static bool click(Menu *menu, const SkinHit *hit) {
    PracticeScreen *self = (PracticeScreen *)menu;
    if (hit->button != PRACTICE_GRAPH)
        return false;
    int measure = MIN(measure_at_share(self->chart, hit->within.x), last_measure(self));
    bool is_first = 2 * measure < self->range.from_measure + self->range.to_measure;
    (is_first ? set_from : set_to)(menu, NULL, measure);
    menu_refresh(menu);
    return true;
}

static void leave(App *app) {
    app_pop(app);
    app_pop(app); // the song's
}

static bool input(Menu *menu, const InputEvent *event) {
    bool goes_back =
        event->type == INPUT_ACTION && event->action == ACTION_BACK && !menu->is_adjusting;
    if (goes_back)
        leave(menu->screen.app);
    return goes_back;
}

static void start_now(Screen *screen, int unused) {
    ask_to_start((Menu *)screen, NULL);
}

static const ScreenCommand COMMANDS[] = {
    {start_now, .on = {ON_KEY(SPACE), ON_GAME_KEY(KEY_START), ON_GAMEPAD(START)},
     .is_enabled = menu_takes_commands, .hints = {"Space", "START", "Start"}},
};

static void update(Menu *menu) {
    PracticeScreen *self = (PracticeScreen *)menu;
    App *app = menu->screen.app;
    job_queue_poll(self->worker, app_is_headless(app));
    song_screen_keep_up(self->song);
    if (session_has_failed_to_load(self->song->session)) {
        leave(app);
        return;
    }
    ask_for_runs(self);
    if (self->range.to_measure > last_measure(self)) { // the stage has just been laid out
        set_to(menu, NULL, last_measure(self));
        menu_refresh(menu);
    }
    if (self->is_starting && session_is_set_up(self->song->session))
        start(self);
}

static void fill(Menu *menu, SkinValue *values) {
    PracticeScreen *self = (PracticeScreen *)menu;
    const Chart *chart = self->chart;
    PracticeRange range = self->range;
    double from_s = chart->measures[range.from_measure].time_s;
    double until_s =
        chart->measures[MIN((size_t)range.to_measure + 1, chart->measure_count - 1)].time_s;
    float peak = 1;
    for (int point = 0; point < GRAPH_POINTS; point++)
        peak = MAX(peak, self->density[point]);
    values[MENU_TITLE].text = _("Practice");
    values[PRACTICE_START_KEY].text = COMMANDS[0].hints[app_held_device(menu->screen.app)];
    values[PRACTICE_SONG].text = self->title;
    values[PRACTICE_SHMUP].on = is_shmup(self);
    values[PRACTICE_DENSITY].series =
        (SkinSeries){self->density, .count = GRAPH_POINTS, .max = peak};
    values[PRACTICE_LOST].series = (SkinSeries){self->lost_shares, .count = GRAPH_POINTS, .max = 1};
    values[PRACTICE_LOST_PLAYS].number = self->has_read ? self->lost.plays : 0;
    values[PRACTICE_START].number = song_progress_at(chart, from_s);
    values[PRACTICE_END].number = song_progress_at(chart, until_s);
    values[PRACTICE_FROM].number = range.from_measure;
    values[PRACTICE_TO].number = range.to_measure;
    values[PRACTICE_SECONDS].number = (until_s - from_s) * 100 / range.speed_percent;
    values[PRACTICE_NOTES].number =
        (double)(chart_first_note_from(chart, until_s) - chart_first_note_from(chart, from_s));
    self->passes = (PassList){self->song->passes, range};
    values[PRACTICE_PASSES].list = pass_list_show(&self->passes);
}

// The controller that plays this mode may be bound in no other.
static void show(Menu *menu) {
    PracticeScreen *self = (PracticeScreen *)menu;
    if (!is_shmup(self))
        app_use_keys(menu->screen.app, (Layout)self->chart->mode, INPUT_IN_MENU);
}

static void clear(Menu *menu) {
    PracticeScreen *self = (PracticeScreen *)menu;
    atomic_store(&self->is_closing, true);
    job_queue_free(self->worker);
    lost_measures_clear(&self->lost);
    g_free(self->stage_name);
    g_free(self->title);
}

Screen *practice_screen_new(SongScreen *song, PracticeRange range) {
    static const MenuClass CLASS = {
        .scene = &practice_names,
        SCREEN_COMMANDS(COMMANDS),
        .add_rows = add_rows,
        .update = update,
        .fill = fill,
        .show = show,
        .clear = clear,
        .input = input,
        .click = click,
    };
    const SessionRequest *request = session_request(song->session);
    const ChartHeader *header = &request->chart->header;
    PracticeScreen *self = g_new0(PracticeScreen, 1);
    self->song = song;
    self->chart = request->chart;
    self->title = g_strstrip(g_strjoin(" ", header->title, header->subtitle, NULL));
    self->range = range;
    self->edited_key = NO_KEY;
    set_to(&self->menu, NULL, MIN(range.to_measure, last_measure(self)));
    self->play = play_options_fit_mode(&request->play.options, self->chart->mode);
    self->run = request->run.options;
    bool is_fixed = self->play.order.counts[0] > 0 || self->play.order.counts[1] > 0;
    self->lanes_choice = is_fixed ? LANES_FIXED : (int)self->play.lanes;
    Screen *screen = menu_init(&self->menu, &CLASS, song->screen.app);
    draw_density(self);
    self->worker = job_queue_new("practice", JOBS_IN_ORDER);
    if (!is_shmup(self))
        job_queue_add(self->worker, read_history, take_history, self);
    else if (song->hits_us)
        take_hits(self);
    return screen;
}
