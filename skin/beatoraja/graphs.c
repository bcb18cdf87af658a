// The graphs that beatoraja draws itself, into whatever box a skin gives them.
#include "skin/beatoraja/object.h"
#include "skin/names.h"

#include <math.h>

// A graph's own grid, laid over its box with y up. Only the left `revealed` of it shows.
typedef struct {
    Drawing *drawing;
    Pose pose;
    float width, height, revealed;
} Plot;

static bool plot_begin(Plot *plot, Drawing *drawing, const Destination *destination, int delay_ms) {
    plot->drawing = drawing;
    plot->revealed = drawing->now_ms < delay_ms ? (float)drawing->now_ms / (float)delay_ms : 1;
    if (!destination_pose(drawing, destination, &plot->pose) || plot->pose.color.a == 0)
        return false;
    sandbox_check(drawing->lua);
    plot->width = fabsf(plot->pose.region.w);
    plot->height = fabsf(plot->pose.region.h);
    return plot->width > 0 && plot->height > 0;
}

static void fill(const Plot *plot, float x, float y, float w, float h, DrawColor color) {
    float left = MAX(x, 0), right = MIN(x + w, plot->width * plot->revealed);
    float bottom = MAX(y, 0), top = MIN(y + h, plot->height);
    Region box = plot->pose.region;
    float across = box.w / plot->width, up = box.h / plot->height;
    if (right > left && top > bottom)
        drawing_fill(plot->drawing, &plot->pose,
                     (Region){box.x + left * across, box.y + bottom * up, (right - left) * across,
                              (top - bottom) * up},
                     color);
}

// The same grid with nothing held back, for what lies behind a graph.
static Plot ground_of(const Plot *plot) {
    Plot ground = *plot;
    ground.revealed = 1;
    return ground;
}

static const SkinValue *named(const SkinReader *reader, SkinNameKind kind, const char *name) {
    return properties_value(reader->properties, kind, name, NO_INDEX);
}

static float position_of(const SkinSeries *series, int index) {
    return series->positions ? series->positions[index] : (float)index / (float)series->count;
}

// ---- The gauge through the song ----

enum { GAUGE_KINDS = 6, FIRST_SURVIVAL_GAUGE = 3, GAUGE_REVEAL_MS = 1500, GAUGE_LINE = 2 };
enum { LINE_ABOVE, GROUND_ABOVE, LINE_BELOW, GROUND_BELOW, GAUGE_INKS };

typedef struct {
    DrawColor colors[GAUGE_KINDS][GAUGE_INKS];
    const SkinValue *history, *chart_ends, *border, *type, *length;
} GaugeGraph;

static void *read_gauge_graph(SkinReader *reader, int definition) {
    static const struct {
        const char *line, *ground;
        uint32_t usual_line, usual_ground;
    } NAMED[GAUGE_KINDS] = {
        {"assistClearLineColor", "assistClearBGColor", 0xFF00FFFF, 0x440044FF},
        {"assistAndEasyFailLineColor", "assistAndEasyFailBGColor", 0x00FFFFFF, 0x004444FF},
        {"grooveFailLineColor", "grooveFailBGColor", 0x00FF00FF, 0x004400FF},
        {"grooveClearAndHardLineColor", "grooveClearAndHardBGColor", 0xFF0000FF, 0x440000FF},
        {"exHardLineColor", "exHardBGColor", 0xFFFF00FF, 0x444400FF},
        {"hazardLineColor", "hazardBGColor", 0xCCCCCCFF, 0x444444FF},
    };
    GaugeGraph *graph = READER_NEW(reader, GaugeGraph, 1);
    for (int kind = 0; kind < GAUGE_KINDS; kind++) {
        DrawColor *inks = graph->colors[kind];
        inks[LINE_ABOVE] = inks[LINE_BELOW] =
            reader_color(reader, definition, NAMED[kind].line, NAMED[kind].usual_line);
        inks[GROUND_ABOVE] = inks[GROUND_BELOW] =
            reader_color(reader, definition, NAMED[kind].ground, NAMED[kind].usual_ground);
        if (kind < FIRST_SURVIVAL_GAUGE) {
            inks[LINE_ABOVE] = reader_color(reader, definition, "borderlineColor", 0xFF0000FF);
            inks[GROUND_ABOVE] = reader_color(reader, definition, "borderColor", 0x440000FF);
        }
    }
    for (FieldList list = field_list(reader->lua, definition, "color"); field_list_next(&list);) {
        if (list.index < GAUGE_KINDS * GAUGE_INKS)
            graph->colors[list.index / GAUGE_INKS][list.index % GAUGE_INKS] =
                reader_color_at(reader, list.item, 0x000000FF);
    }
    graph->history = named(reader, SKIN_SERIES, "gauge_history");
    graph->chart_ends = named(reader, SKIN_SERIES, "chart_ends");
    graph->border = named(reader, SKIN_NUMBER, "gauge_border");
    graph->type = named(reader, SKIN_NUMBER, "gauge_type");
    graph->length = named(reader, SKIN_NUMBER, "length");
    return graph;
}

static void draw_gauge_graph(Drawing *drawing, void *object, const Destination *destination) {
    const GaugeGraph *graph = object;
    Plot plot;
    if (!plot_begin(&plot, drawing, destination, GAUGE_REVEAL_MS))
        return;
    int type = (int)CLAMP(graph->type->number, 0, GAUGE_KINDS + FIRST_SURVIVAL_GAUGE - 1);
    const DrawColor *inks = graph->colors[type < GAUGE_KINDS ? type : type - FIRST_SURVIVAL_GAUGE];
    Plot ground = ground_of(&plot);
    float share = (float)graph->border->number / 100;
    fill(&ground, 0, 0, plot.width, plot.height, inks[GROUND_BELOW]);
    fill(&ground, 0, plot.height * share, plot.width, plot.height, inks[GROUND_ABOVE]);

    const SkinSeries *ends = &graph->chart_ends->series, *history = &graph->history->series;
    for (int i = 0; i + 1 < ends->count; i++)
        fill(&plot, plot.width * ends->values[i], 0, 1, plot.height, DRAW_WHITE);
    float reach = plot.height - GAUGE_LINE, border = reach * share;
    // One song's graph runs on to the music's end, where ours stops a second after the last note.
    double length_s = ends->count > 0 ? 0 : graph->length->number;
    float width =
        plot.width * (float)(length_s > 0 ? length_s / (length_s - 1 + MUSIC_END_AFTER_S) : 1);
    for (int i = 0; i < history->count; i++) {
        float x = width * position_of(history, i);
        float next = i + 1 < history->count ? width * position_of(history, i + 1) : plot.width;
        float y = reach * history->values[i] / 100,
              before = reach * history->values[MAX(i - 1, 0)] / 100;
        float low = MIN(y, before), high = MAX(y, before) + GAUGE_LINE;
        float split = high - GAUGE_LINE < border ? high : MAX(low, border);
        if (y != before) {
            fill(&plot, x, low, GAUGE_LINE, split - low, inks[LINE_BELOW]);
            fill(&plot, x, split, GAUGE_LINE, high - split, inks[LINE_ABOVE]);
        }
        fill(&plot, x, y, next - x, GAUGE_LINE, inks[y < border ? LINE_BELOW : LINE_ABOVE]);
    }
}

const ObjectKind GAUGE_GRAPH_KIND = {"gaugegraph", .read = read_gauge_graph,
                                     .draw = draw_gauge_graph};

// ---- Notes in each second: a chip for each, by its kind or its judgement ----

enum { BY_KIND, BY_GRADE, BY_EARLY_AND_LATE, NOTE_GRAPH_TYPES };
enum { MOST_BANDS = 10, CHIP = 5, LEAST_CHIPS = 20, MOST_CHIPS = 100, MOST_SECONDS = 1200 };

static const int BAND_COUNTS[NOTE_GRAPH_TYPES] = {7, 6, 10};
static const uint32_t BAND_COLORS[2][NOTE_GRAPH_TYPES][MOST_BANDS] = {
    {{0x44FF44, 0x228822, 0xFF4444, 0x4444FF, 0x222288, 0xCCCCCC, 0x880000},
     {0x555555, 0x0088FF, 0x00FF88, 0xFFFF00, 0xFF8800, 0xFF0000},
     {0x555555, 0x44FF44, 0x0088FF, 0x0066CC, 0x004488, 0x002244, 0xFF8800, 0xCC6600, 0x884400,
      0x442200}},
    // For nine keys.
    {{0x44FF44, 0x228822, 0xFF4444, 0x4444FF, 0x222288, 0xCCCCCC, 0x880000},
     {0x555555, 0xFF5EB0, 0xFFBE32, 0xDC463C, 0x6CC6FF, 0x6CC6FF},
     {0x555555, 0xFF5EB0, 0x0088FF, 0x0066CC, 0x004488, 0x002244, 0xFF8800, 0xCC6600, 0x884400,
      0x442200}},
};

typedef struct {
    int type, delay_ms;
    bool has_ground, is_reversed, has_gap_above, has_gap_beside;
    const SkinValue *bands, *mode, *playing, *time, *length, *outro;
} NoteGraph;

static void *read_note_graph(SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    NoteGraph *graph = READER_NEW(reader, NoteGraph, 1);
    int type = field_int(lua, definition, "type", BY_KIND);
    *graph = (NoteGraph){
        type,
        field_int(lua, definition, "delay", 500),
        .has_ground = field_int(lua, definition, "backTexOff", 0) != 1,
        .is_reversed = field_int(lua, definition, "orderReverse", 0) == 1,
        .has_gap_above = field_int(lua, definition, "noGap", 0) != 1,
        .has_gap_beside = field_int(lua, definition, "noGapX", 0) != 1,
        .bands = properties_value(reader->properties, SKIN_SERIES,
                                  type == BY_KIND ? "notes_by_second" : "judgements_by_second", 0),
        .mode = named(reader, SKIN_TEXT, "mode"),
        .playing = named(reader, SKIN_TIMER, "play"),
        .time = named(reader, SKIN_NUMBER, "music_time"),
        .length = named(reader, SKIN_NUMBER, "length"),
        .outro = named(reader, SKIN_NUMBER, "outro"),
    };
    return type >= 0 && type < NOTE_GRAPH_TYPES ? graph : NULL;
}

static int count_in(const SkinValue *band, int second) {
    float count = second < band->series.count ? band->series.values[second] : 0;
    return count > 0 ? (int)MIN(count, MOST_CHIPS) : 0;
}

static int chips_of(const NoteGraph *graph, int band, int second) {
    enum { FIRST_EARLY = 2, TO_LATE = 4 };
    bool joins_late = graph->type == BY_GRADE && band >= FIRST_EARLY;
    return count_in(&graph->bands[band], second) +
           (joins_late ? count_in(&graph->bands[band + TO_LATE], second) : 0);
}

static void draw_note_ground(const Plot *plot, int seconds, int chips) {
    Plot ground = ground_of(plot);
    fill(&ground, 0, 0, plot->width, 10 * CHIP, draw_color(0x000000CC));
    for (int row = 10; row < chips; row += 10) {
        uint8_t shade = (uint8_t)(row * 7 * 255 / 1000);
        fill(&ground, 0, (float)(row * CHIP), plot->width, 10 * CHIP,
             (DrawColor){shade, shade, 0, 255});
    }
    for (int second = 0; second < seconds; second += 10)
        fill(&ground, (float)(second * CHIP), 0, 1, plot->height,
             draw_color(second % 60 == 0 ? 0x404040FF : 0x202020FF));
}

static void draw_second(const Plot *plot, const NoteGraph *graph, const uint32_t *colors,
                        int second, bool parts_chips) {
    int bands = BAND_COUNTS[graph->type];
    float x = (float)(second * CHIP), width = (float)(CHIP - graph->has_gap_beside);
    for (int i = 0, stacked = 0; i < bands && stacked < MOST_CHIPS; i++) {
        int band = graph->is_reversed ? bands - 1 - i : i, count = chips_of(graph, band, second);
        DrawColor color = draw_color(colors[band] << 8 | 0xFF);
        for (int chip = 0; parts_chips && chip < count; chip++)
            fill(plot, x, (float)((stacked + chip) * CHIP), width, CHIP - 1, color);
        if (!parts_chips && count > 0)
            fill(plot, x, (float)(stacked * CHIP), width, (float)(count * CHIP), color);
        stacked += count;
    }
}

static void draw_note_graph(Drawing *drawing, void *object, const Destination *destination) {
    enum { MOST_PARTED_CHIPS = 6000, CURSOR = 3 };
    const NoteGraph *graph = object;
    Plot plot;
    int seconds = MIN(graph->bands->series.count, MOST_SECONDS);
    if (!plot_begin(&plot, drawing, destination, graph->delay_ms) || seconds <= 0)
        return;
    // It spans the outro too.
    seconds = (int)CLAMP(graph->length->number + graph->outro->number, seconds, MOST_SECONDS);
    int chips = LEAST_CHIPS, total = 0;
    for (int second = 0; second < seconds; second++) {
        int count = 0;
        for (int band = 0; band < BAND_COUNTS[graph->type]; band++)
            count += chips_of(graph, band, second);
        chips = count > chips ? MIN(count / 10 * 10 + 10, MOST_CHIPS) : chips;
        total += count;
    }
    plot.width = (float)(seconds * CHIP);
    plot.height = (float)(chips * CHIP);
    if (graph->has_ground)
        draw_note_ground(&plot, seconds, chips);
    const uint32_t *colors = BAND_COLORS[g_strcmp0(graph->mode->text, "9k") == 0][graph->type];
    for (int second = 0; second < seconds; second++)
        draw_second(&plot, graph, colors, second,
                    graph->has_gap_above && total <= MOST_PARTED_CHIPS);
    if (graph->playing->on)
        fill(&plot, (float)graph->time->number * CHIP, 0, CURSOR, plot.height, DRAW_WHITE);
}

const ObjectKind NOTE_GRAPH_KIND = {"judgegraph", .read = read_note_graph, .draw = draw_note_graph};

// ---- The tempo ----

typedef struct {
    int delay_ms;
    float line;
    DrawColor main, slowest, other, stop, change;
    const SkinValue *tempo, *main_bpm, *length, *outro;
} TempoGraph;

static DrawColor opaque(DrawColor color) {
    color.a = 255;
    return color;
}

// beatoraja 0.8.7 never uses `maxBPMColor`: the fastest tempo is drawn as any other.
static void *read_tempo_graph(SkinReader *reader, int definition) {
    TempoGraph *graph = READER_NEW(reader, TempoGraph, 1);
    int line = field_int(reader->lua, definition, "lineWidth", 0);
    *graph = (TempoGraph){
        field_int(reader->lua, definition, "delay", 0),
        line > 0 ? (float)line : 2,
        opaque(reader_color(reader, definition, "mainBPMColor", 0x00FF00FF)),
        opaque(reader_color(reader, definition, "minBPMColor", 0x0000FFFF)),
        opaque(reader_color(reader, definition, "otherBPMColor", 0xFFFF00FF)),
        opaque(reader_color(reader, definition, "stopLineColor", 0xFF00FFFF)),
        opaque(reader_color(reader, definition, "transitionLineColor", 0x7F7F7FFF)),
        named(reader, SKIN_SERIES, "tempo"),
        named(reader, SKIN_NUMBER, "main_bpm"),
        named(reader, SKIN_NUMBER, "length"),
        named(reader, SKIN_NUMBER, "outro"),
    };
    return graph;
}

// From an eighth of the main tempo to eight times it, by ratio.
static float tempo_height(const Plot *plot, const TempoGraph *graph, float bpm) {
    const float octaves = 3;
    float ratio = bpm / (float)graph->main_bpm->number;
    float octave = ratio > 0 ? CLAMP(log2f(ratio), -octaves, octaves) : -octaves;
    return truncf((octave + octaves) / (2 * octaves) * (plot->height - graph->line));
}

static void draw_tempo_graph(Drawing *drawing, void *object, const Destination *destination) {
    enum { MOST_STEPS = 4000 };
    const TempoGraph *graph = object;
    const SkinSeries *tempo = &graph->tempo->series;
    Plot plot;
    if (!plot_begin(&plot, drawing, destination, graph->delay_ms) || !(graph->main_bpm->number > 0))
        return;
    int count = MIN(tempo->count, MOST_STEPS);
    float slowest = INFINITY;
    for (int i = 0; i < count; i++)
        slowest = tempo->values[i] > 0 ? MIN(slowest, tempo->values[i]) : slowest;
    double length_s = graph->length->number;
    float width = plot.width * (float)(length_s / MAX(length_s + graph->outro->number, 1));
    for (int i = 0; i < count; i++) {
        float bpm = tempo->values[i], y = tempo_height(&plot, graph, bpm);
        float x = truncf(width * position_of(tempo, i));
        float next = i + 1 < count ? truncf(width * position_of(tempo, i + 1)) : plot.width;
        float before = tempo_height(&plot, graph, tempo->values[MAX(i - 1, 0)]);
        fill(&plot, x, MIN(y, before) + graph->line, graph->line, fabsf(y - before) - graph->line,
             graph->change);
        fill(&plot, x, y, next - x + graph->line, graph->line,
             bpm == (float)graph->main_bpm->number ? graph->main
             : bpm == slowest                      ? graph->slowest
             : bpm <= 0                            ? graph->stop
                                                   : graph->other);
    }
}

const ObjectKind TEMPO_GRAPH_KIND = {"bpmgraph", .read = read_tempo_graph,
                                     .draw = draw_tempo_graph};

// ---- Timing: three graphs over the judge's windows ----

enum { WINDOWS = 5, RECENT_HITS = 100, WIDEST_GRAPH = 10000 };

typedef struct {
    int width, reach_ms, line;
    DrawColor windows[WINDOWS], ink, middle;
    bool decays; // older hits are shorter
    const SkinValue *early, *late, *errors;

    // The running average's graph.
    bool shows_hits, colors_hits;
    int average_marks, hit_count;
    float average_weight;

    // The histogram.
    DrawColor average, deviation;
    const SkinValue *mean_error, *spread;
} TimingGraph;

static int int_within(const SkinReader *reader, int definition, const char *name, int absent,
                      int most) {
    int value = field_int(reader->lua, definition, name, absent);
    return CLAMP(value, 1, most);
}

static TimingGraph *read_timing_graph(const SkinReader *reader, int definition,
                                      const uint32_t usual[WINDOWS], const char *errors) {
    static const char *const NAMES[WINDOWS] = {"PGColor", "GRColor", "GDColor", "BDColor",
                                               "PRColor"};
    TimingGraph *graph = READER_NEW(reader, TimingGraph, 1);
    graph->width = int_within(reader, definition, "width", 301, WIDEST_GRAPH);
    graph->reach_ms = int_within(reader, definition, "judgeWidthMillis", 150, WIDEST_GRAPH);
    graph->line = int_within(reader, definition, "lineWidth", 1, 4);
    for (int i = 0; i < WINDOWS; i++)
        graph->windows[i] = reader_color(reader, definition, NAMES[i], usual[i]);
    if (field_int(reader->lua, definition, "transparent", 0) == 1)
        graph->windows[WINDOWS - 1].a = 0;
    graph->middle = reader_color(reader, definition, "centerColor", 0xFFFFFFFF);
    graph->decays = field_int(reader->lua, definition, "drawDecay", 1) == 1;
    graph->early = properties_value(reader->properties, SKIN_NUMBER, "window_early", 0);
    graph->late = properties_value(reader->properties, SKIN_NUMBER, "window_late", 0);
    graph->errors = named(reader, SKIN_SERIES, errors);
    return graph;
}

static const uint32_t DARK_WINDOWS[WINDOWS] = {0x000088FF, 0x008800FF, 0x888800FF, 0x880000FF,
                                               0xFF};

// On a grid of milliseconds, with early to the right.
static void draw_windows(const Plot *plot, const TimingGraph *graph, int middle,
                         float tick_height) {
    float left = (float)middle, right = left + 1;
    for (int i = 0; i < WINDOWS; i++) {
        float from = MIN(left, (float)middle - truncf((float)graph->late[i].number));
        float to = MAX(right, (float)middle + truncf((float)graph->early[i].number) + 1);
        fill(plot, from, 0, left - from, plot->height, graph->windows[i]);
        fill(plot, right, 0, to - right, plot->height, graph->windows[i]);
        left = from;
        right = to;
    }
    for (int x = middle % 10; x <= 2 * middle; x += 10)
        fill(plot, (float)x, plot->height - tick_height, 1, tick_height, draw_color(0x00000040));
}

static void *read_recent_timing(SkinReader *reader, int definition) {
    TimingGraph *graph = read_timing_graph(reader, definition, DARK_WINDOWS, "recent_errors");
    graph->ink = reader_color(reader, definition, "lineColor", 0x00FF00FF);
    return graph;
}

static void draw_recent_timing(Drawing *drawing, void *object, const Destination *destination) {
    const TimingGraph *graph = object;
    const SkinSeries *errors = &graph->errors->series;
    Plot plot;
    if (!plot_begin(&plot, drawing, destination, 0))
        return;
    Plot ground = plot;
    ground.width = (float)(2 * graph->reach_ms + 1);
    fill(&ground, (float)graph->reach_ms, 0, 1, plot.height, graph->middle);
    draw_windows(&ground, graph, graph->reach_ms, plot.height);
    plot.pose.color = DRAW_WHITE;
    for (int i = MAX(errors->count - RECENT_HITS, 0); i < errors->count; i++) {
        float freshness = (float)(RECENT_HITS - errors->count + i + 1) / RECENT_HITS;
        float height = graph->decays ? plot.height * freshness : plot.height;
        float x = (plot.width - (float)graph->line) / 2 -
                  errors->values[i] * (float)graph->width / ground.width;
        DrawColor ink = graph->ink;
        ink.a = (uint8_t)((float)ink.a * freshness);
        if (fabsf(errors->values[i]) <= (float)graph->reach_ms)
            fill(&plot, x, (plot.height - height) / 2, (float)graph->line, height, ink);
    }
}

const ObjectKind RECENT_TIMING_KIND = {"timingvisualizer", .scene = "play",
                                       .read = read_recent_timing, .draw = draw_recent_timing};

enum { AVERAGE_LINE = 1, AVERAGE_POINTER = 2 };

static void *read_hit_error(SkinReader *reader, int definition) {
    static const uint32_t USUAL[WINDOWS] = {0x99CCFF80, 0xF2CB3080, 0x14CC8F80, 0xFF1AB380,
                                            0xCC292980};
    lua_State *lua = reader->lua;
    TimingGraph *graph = read_timing_graph(reader, definition, USUAL, "recent_errors");
    graph->ink = reader_color(reader, definition, "lineColor", 0x99CCFF80);
    graph->average = reader_color(reader, definition, "emaColor", 0xFF0000FF);
    graph->shows_hits = field_int(lua, definition, "hiterrorMode", 1) == 1;
    graph->colors_hits = field_int(lua, definition, "colorMode", 1) == 1;
    graph->average_marks = field_int(lua, definition, "emaMode", AVERAGE_LINE);
    graph->hit_count = int_within(reader, definition, "windowLength", 30, RECENT_HITS);
    graph->average_weight = field_float(lua, definition, "alpha", 0.1F);
    return graph;
}

static int window_of(const TimingGraph *graph, float error_ms) {
    int window = 0;
    while (window < WINDOWS - 1 &&
           (error_ms >= graph->late[window].number || -error_ms >= graph->early[window].number))
        window++;
    return window;
}

// Here late is to the right.
static float hit_place(const TimingGraph *graph, float error_ms) {
    float reach = (float)graph->reach_ms;
    return truncf((float)(graph->width - graph->line) / 2) +
           truncf(CLAMP(error_ms, -reach, reach) * (float)graph->width / (2 * reach + 1));
}

static void draw_average(const Plot *plot, const TimingGraph *graph) {
    const SkinSeries *errors = &graph->errors->series;
    float average = 0, line = (float)graph->line;
    for (int i = 0; i < errors->count; i++) {
        if (window_of(graph, errors->values[i]) < WINDOWS - 1)
            average += graph->average_weight * (errors->values[i] - average);
    }
    float x = hit_place(graph, isfinite(average) ? average : 0);
    if (graph->average_marks & AVERAGE_LINE)
        fill(plot, x, 0, line, plot->height, graph->average);
    int rows = graph->average_marks & AVERAGE_POINTER ? 2 * graph->hit_count / 3 : 0;
    for (int row = 0; row < rows; row++) {
        float half = MAX(plot->width / 100, 2) * (float)(rows - row) / (float)rows;
        fill(plot, x + line / 2 - half, plot->height - (float)row - 1, 2 * half, 1, graph->average);
    }
}

static void draw_hit_error(Drawing *drawing, void *object, const Destination *destination) {
    const TimingGraph *graph = object;
    const SkinSeries *errors = &graph->errors->series;
    Plot plot;
    if (!plot_begin(&plot, drawing, destination, 0))
        return;
    plot.width = (float)graph->width;
    plot.height = (float)(2 * graph->hit_count);
    for (int age = 0; graph->shows_hits && age < MIN(graph->hit_count, errors->count); age++) {
        float error_ms = errors->values[errors->count - 1 - age];
        float margin = graph->decays ? (float)age : 0;
        DrawColor ink =
            graph->colors_hits ? graph->windows[window_of(graph, error_ms)] : graph->ink;
        if (!graph->colors_hits)
            ink.a = (uint8_t)MIN(ink.a * 2 * (graph->hit_count - age) / graph->hit_count, 255);
        fill(&plot, hit_place(graph, error_ms), margin, (float)graph->line,
             plot.height - 2 * margin, ink);
    }
    fill(&plot, hit_place(graph, 0), 0, (float)graph->line, plot.height, graph->middle);
    draw_average(&plot, graph);
}

const ObjectKind HIT_ERROR_KIND = {"hiterrorvisualizer", .scene = "play", .read = read_hit_error,
                                   .draw = draw_hit_error};

static void *read_histogram(SkinReader *reader, int definition) {
    TimingGraph *graph = read_timing_graph(reader, definition, DARK_WINDOWS, "error_counts");
    graph->width /= int_within(reader, definition, "lineWidth", 1, graph->width);
    graph->ink = reader_color(reader, definition, "graphColor", 0x00FF00FF);
    if (field_int(reader->lua, definition, "drawAverage", 1) == 1)
        graph->average = reader_color(reader, definition, "averageColor", 0xFFFFFFFF);
    if (field_int(reader->lua, definition, "drawDev", 1) == 1)
        graph->deviation = reader_color(reader, definition, "devColor", 0xFFFFFFFF);
    graph->mean_error = named(reader, SKIN_NUMBER, "mean_error");
    graph->spread = named(reader, SKIN_NUMBER, "deviation");
    return graph;
}

static void draw_histogram(Drawing *drawing, void *object, const Destination *destination) {
    const TimingGraph *graph = object;
    const SkinSeries *counts = &graph->errors->series;
    Plot plot;
    if (!plot_begin(&plot, drawing, destination, 0))
        return;
    plot.width = (float)graph->width;
    plot.height = 10;
    for (int i = 0; i < counts->count; i++) {
        if (counts->values[i] > plot.height)
            plot.height = 10 * floorf(counts->values[i] / 10) + 10;
    }
    int middle = graph->width / 2;
    fill(&plot, (float)middle, 0, 1, plot.height, graph->windows[0]);
    draw_windows(&plot, graph, middle, 2);
    float average = (float)middle - roundf((float)graph->mean_error->number);
    float spread = roundf((float)graph->spread->number);
    fill(&plot, average, 0, 1, plot.height, graph->average);
    fill(&plot, average - spread, 0, 1, plot.height, graph->deviation);
    fill(&plot, average + spread, 0, 1, plot.height, graph->deviation);
    for (int i = 0, x = middle + counts->count / 2; i < counts->count; i++, x--)
        fill(&plot, (float)x, 0, 1, counts->values[i], graph->ink);
}

const ObjectKind TIMING_HISTOGRAM_KIND = {"timingdistributiongraph", .scene = "result",
                                          .read = read_histogram, .draw = draw_histogram};
