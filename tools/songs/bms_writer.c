#include "songs/bms_writer.h"

#include "songs/charter.h"
#include "songs/pictures.h"

#include <math.h>

// Channels are written as these numbers in hexadecimal.
enum {
    CHANNEL_BACKGROUND = 0x01,
    CHANNEL_TEMPO = 0x03,
    CHANNEL_PICTURE = 0x04,
    CHANNEL_LAYER = 0x07,
    CHANNEL_STOP = 0x09,
    CHANNEL_SIDE_1 = 0x10,
    CHANNEL_SIDE_2 = 0x20,
    CHANNEL_LONG_OFFSET = 0x40,
    ID_BASE = 36,
    RANK_NORMAL = 2,
    RANK_EASY = 3,
};

// One line of the file's data.
typedef struct {
    int bar, channel;
    int ids[TICKS_PER_BAR];
} Row;

typedef struct {
    GString *text;
    GArray *rows;
} Writer;

static void append_id(GString *text, int id) {
    static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    g_assert(id < ID_BASE * ID_BASE);
    g_string_append_printf(text, "%c%c", DIGITS[id / ID_BASE], DIGITS[id % ID_BASE]);
}

static void define(Writer *writer, const char *kind, int id, const char *value) {
    g_string_append_printf(writer->text, "#%s", kind);
    append_id(writer->text, id);
    g_string_append_printf(writer->text, " %s\n", value);
}

// Sounds that coincide in the background get further rows.
static void put(Writer *writer, int channel, int tick, int id) {
    const int bar = tick / TICKS_PER_BAR;
    for (guint i = 0; i < writer->rows->len; i++) {
        Row *row = &g_array_index(writer->rows, Row, i);
        if (row->bar == bar && row->channel == channel && !row->ids[tick % TICKS_PER_BAR]) {
            row->ids[tick % TICKS_PER_BAR] = id;
            return;
        }
    }
    Row row = {.bar = bar, .channel = channel};
    row.ids[tick % TICKS_PER_BAR] = id;
    g_array_append_val(writer->rows, row);
}

static int lane_channel(Mode mode, Lane lane) {
    static const int COLUMNS[] = {6, 1, 2, 3, 4, 5, 8, 9}; // the turntable, then the keys
    const int first_side_buttons = 5;
    const int key = (int)lane;
    if (mode == MODE_9K)
        return key <= first_side_buttons ? CHANNEL_SIDE_1 + key : CHANNEL_SIDE_2 + key - 4;
    return lane < LANE_P2_SCRATCH ? CHANNEL_SIDE_1 + COLUMNS[key]
                                  : CHANNEL_SIDE_2 + COLUMNS[key - LANE_P2_SCRATCH];
}

static void write_notes(Writer *writer, const Keysounds *keysounds, Mode mode,
                        const Placement *placements) {
    for (guint i = 0; i < keysounds->slots->len; i++)
        define(writer, "WAV", (int)i + 1, ((const Keysound *)keysounds->slots->pdata[i])->file);
    for (guint i = 0; i < keysounds->score->events->len; i++) {
        const Placement *placement = &placements[i];
        const int tick = score_event(keysounds->score, i)->tick;
        const int slot = keysounds->event_slots[i];
        int channel =
            placement->is_played ? lane_channel(mode, placement->lane) : CHANNEL_BACKGROUND;
        if (placement->hold_ticks) {
            channel += CHANNEL_LONG_OFFSET;
            put(writer, channel, tick + placement->hold_ticks, slot);
        }
        put(writer, channel, tick, slot);
    }
}

static void write_tempos(Writer *writer, const Piece *piece) {
    int stops = 0;
    for (const TempoMark *mark = piece->tempos; mark->bpm; mark++) {
        const int tick = mark->beat * TICKS_PER_BEAT;
        if (mark->stop_beats) {
            g_autofree char *length = g_strdup_printf("%d", mark->stop_beats * TICKS_PER_BEAT);
            define(writer, "STOP", ++stops, length);
            put(writer, CHANNEL_STOP, tick, stops);
        }
        // This channel holds the tempo itself, as two hexadecimal digits.
        if (mark > piece->tempos && mark->bpm != mark[-1].bpm)
            put(writer, CHANNEL_TEMPO, tick, mark->bpm / 16 * ID_BASE + mark->bpm % 16);
    }
}

static void write_pictures(Writer *writer, const Score *score) {
    for (int frame = 0; frame < LAYER_FRAMES; frame++) {
        g_autofree char *file = pictures_layer_file(frame);
        define(writer, "BMP", frame + 1, file);
    }
    for (int i = 0; i < score->bars * LAYER_FRAMES; i++)
        put(writer, CHANNEL_LAYER, i * TICKS_PER_BAR / LAYER_FRAMES, i % LAYER_FRAMES + 1);
    int id = LAYER_FRAMES;
    for (const Section *section = score->piece->sections; section->name; section++) {
        g_autofree char *file = pictures_section_file(section);
        define(writer, "BMP", ++id, file);
        put(writer, CHANNEL_PICTURE, piece_section_tick(score->piece, section), id);
    }
}

static void write_header(Writer *writer, const Piece *piece, const ChartPlan *plan, int notes) {
    // The arcade's gauge formula, which players are used to.
    const double total = MAX(260, 7.605 * notes / (0.01 * notes + 6.5));
    g_string_append_printf(
        writer->text,
        "#PLAYER %d\n#GENRE %s\n#TITLE %s\n#SUBTITLE [%s]\n#ARTIST Beatfall\n#BPM %d\n"
        "#PLAYLEVEL %d\n#DIFFICULTY %d\n#RANK %d\n#TOTAL %ld\n#LNTYPE 1\n"
        "#STAGEFILE " STAGE_FILE "\n#BANNER " BANNER_FILE "\n#PREVIEW " PREVIEW_FILE "\n\n",
        mode_sides(plan->mode) == 2 ? 3 : 1, piece->genre, piece->title, plan->name,
        piece->tempos[0].bpm ? piece->tempos[0].bpm : piece->bpm, plan->level, plan->difficulty,
        plan->difficulty <= 2 ? RANK_EASY : RANK_NORMAL, lround(total));
}

static int compare_rows(const void *first, const void *second) {
    const Row *a = first;
    const Row *b = second;
    return a->bar != b->bar ? a->bar - b->bar : a->channel - b->channel;
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

static void write_rows(Writer *writer) {
    g_array_sort(writer->rows, compare_rows);
    for (guint i = 0; i < writer->rows->len; i++) {
        const Row *row = &g_array_index(writer->rows, Row, i);
        int step = TICKS_PER_BAR;
        for (int tick = 0; tick < TICKS_PER_BAR; tick++)
            step = row->ids[tick] ? common_divisor(step, tick) : step;
        const bool starts_bar = i == 0 || row[-1].bar != row->bar;
        g_string_append_printf(writer->text, "%s#%03d%02X:", starts_bar ? "\n" : "", row->bar,
                               (unsigned)row->channel);
        for (int tick = 0; tick < TICKS_PER_BAR; tick += step)
            append_id(writer->text, row->ids[tick]);
        g_string_append_c(writer->text, '\n');
    }
}

// The notes that the player has from `from_s` up to `to_s`.
static int count_notes(const Score *score, const Placement *placements, double from_s,
                       double to_s) {
    int count = 0;
    for (guint i = 0; i < score->events->len; i++) {
        const double time_s = piece_seconds(score->piece, score_event(score, i)->tick);
        count += placements[i].is_played && time_s >= from_s && time_s < to_s;
    }
    return count;
}

static void print_density(const Score *score, const ChartPlan *plan, const Placement *placements) {
    g_print("  %-14s level %2d, %4d notes; a second, by section:", plan->file, plan->level,
            count_notes(score, placements, 0, INFINITY));
    for (const Section *section = score->piece->sections; section->name; section++) {
        const double from_s =
            piece_seconds(score->piece, piece_section_tick(score->piece, section));
        const double to_s =
            piece_seconds(score->piece, piece_section_tick(score->piece, section + 1));
        g_print(" %4.1f", count_notes(score, placements, from_s, to_s) / (to_s - from_s));
    }
    g_print("\n");
}

bool bms_write(const Keysounds *keysounds, const ChartPlan *plan, const char *folder,
               GError **error) {
    const Score *score = keysounds->score;
    g_autofree Placement *placements = charter_place(score, plan);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    Writer writer = {.text = text, .rows = rows};
    write_header(&writer, score->piece, plan, count_notes(score, placements, 0, INFINITY));
    write_notes(&writer, keysounds, plan->mode, placements);
    write_pictures(&writer, score);
    write_tempos(&writer, score->piece);
    write_rows(&writer);
    print_density(score, plan, placements);
    g_autofree char *path = g_build_filename(folder, plan->file, NULL);
    return g_file_set_contents(path, text->str, (gssize)text->len, error);
}
