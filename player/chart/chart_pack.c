// The values that a packed chart is made of. One codec either writes or reads,
// and each call does whichever applies to the value it points at. So the layout
// is spelt out once, and the two directions cannot disagree.
//
//   integer  as in base/varint.h
//   real     an index into the reals so far; the next free index is followed by
//            a new one, as the 8 little-endian bytes of an IEEE 754 double
//   beat     see pack_beat()
//   text     its length and its UTF-8
#include "chart/chart_pack.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/varint.h"
#include "chart/chart_draft.h"
#include "chart/chart_timing.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    bool writing;
    bool omits_names; // in writing: titles, file names and the like are left out
    bool damaged;     // once set, everything reads as 0

    GByteArray *output;
    GHashTable *real_indexes;

    const uint8_t *input;
    size_t input_left;
    GArray *reals;
    GStringChunk *strings;
} PackCodec;

static void pack_codec_clear(PackCodec *codec) {
    g_clear_pointer(&codec->output, g_byte_array_unref);
    g_clear_pointer(&codec->real_indexes, g_hash_table_unref);
    g_clear_pointer(&codec->reals, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PackCodec, pack_codec_clear)

#define TICKS_PER_BEAT 960.0
#define MOST_TICKS 0x1p52
// Above any beat that the readers' limits allow.
#define LAST_BEAT 1e30

static void pack_codec_init_writing(PackCodec *codec) {
    *codec = (PackCodec){
        .writing = true,
        .output = g_byte_array_new(),
        .real_indexes =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
}

// Texts are put in `strings`.
static void pack_codec_init_reading(PackCodec *codec, const void *bytes, size_t size,
                                    GStringChunk *strings) {
    *codec = (PackCodec){
        .input = bytes,
        .input_left = size,
        .reals = g_array_new(false, false, sizeof(double)),
        .strings = strings,
    };
}

// Marks the input as damaged unless `holds`.
static void pack_require(PackCodec *codec, bool holds) {
    if (!holds && !codec->writing) {
        codec->damaged = true;
        codec->input_left = 0;
    }
}

// The next `size` bytes of input, or NULL.
static const uint8_t *take(PackCodec *codec, size_t size) {
    pack_require(codec, size <= codec->input_left);
    if (codec->damaged)
        return NULL;
    codec->input += size;
    codec->input_left -= size;
    return codec->input - size;
}

static uint64_t pack_unsigned(PackCodec *codec, uint64_t value) {
    if (codec->writing) {
        varint_append(codec->output, value);
        return value;
    }
    size_t length = varint_read(codec->input, codec->input_left, &value);
    pack_require(codec, length > 0);
    return take(codec, length) != NULL ? value : 0;
}

// These take the value to write, and return the value written or read. One that
// is read outside `low` to `high` is damage, and comes back as `low`.
static int64_t pack_integer(PackCodec *codec, int64_t value, int64_t low, int64_t high) {
    uint64_t offset = pack_unsigned(codec, (uint64_t)value - (uint64_t)low);
    pack_require(codec, low <= high && offset <= (uint64_t)high - (uint64_t)low);
    return codec->damaged ? low : (int64_t)((uint64_t)low + offset);
}

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double real_of(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void write_real(PackCodec *codec, double value) {
    uint64_t bits = GUINT64_TO_LE(bits_of(value));
    g_autoptr(GBytes) key = g_bytes_new(&bits, sizeof bits);
    gpointer index = NULL;
    bool is_known = g_hash_table_lookup_extended(codec->real_indexes, key, NULL, &index);
    if (!is_known)
        index = GUINT_TO_POINTER(g_hash_table_size(codec->real_indexes));
    pack_unsigned(codec, GPOINTER_TO_UINT(index));
    if (!is_known) {
        g_hash_table_insert(codec->real_indexes, g_steal_pointer(&key), index);
        g_byte_array_append(codec->output, (const uint8_t *)&bits, sizeof bits);
    }
}

static double pack_real(PackCodec *codec, double value, double low, double high) {
    if (codec->writing) {
        write_real(codec, value);
        return value;
    }
    size_t index = (size_t)pack_integer(codec, 0, 0, codec->reals->len);
    uint64_t bits = 0;
    const uint8_t *bytes = index == codec->reals->len ? take(codec, sizeof bits) : NULL;
    if (bytes != NULL) {
        memcpy(&bits, bytes, sizeof bits);
        value = real_of(GUINT64_FROM_LE(bits));
        g_array_append_val(codec->reals, value);
    }
    if (codec->damaged)
        return low;
    value = g_array_index(codec->reals, double, index);
    pack_require(codec, value >= low && value <= high);
    return codec->damaged ? low : value;
}

static const char *pack_text(PackCodec *codec, const char *text) {
    if (codec->writing) {
        guint length = (guint)pack_unsigned(codec, strlen(text));
        g_byte_array_append(codec->output, (const uint8_t *)text, length);
        return text;
    }
    size_t length = (size_t)pack_integer(codec, 0, 0, INT32_MAX);
    const char *bytes = (const char *)take(codec, length);
    pack_require(codec, bytes != NULL && g_utf8_validate_len(bytes, length, NULL));
    return codec->damaged ? "" : g_string_chunk_insert_len(codec->strings, bytes, (gssize)length);
}

static uint64_t nearest_tick(double beat) {
    return (uint64_t)MIN(beat * TICKS_PER_BEAT + 0.5, MOST_TICKS);
}

// A beat at or after `previous`. Stored as the step from there in 960ths of a
// beat, and the few units in the last place by which that misses, if any.
static double pack_beat(PackCodec *codec, double beat, double previous) {
    uint64_t first_tick = nearest_tick(previous);
    uint64_t tick = codec->writing ? nearest_tick(beat) : first_tick;
    uint64_t miss = bits_of(beat) - bits_of((double)tick / TICKS_PER_BEAT);

    uint64_t head = pack_unsigned(codec, (tick - first_tick) << 1 | (miss != 0));
    tick = first_tick + (head >> 1);
    // Zigzag: 0, -1, 1, -2 are stored as 0, 1, 2, 3.
    uint64_t zigzag = head & 1 ? pack_unsigned(codec, (miss << 1) ^ -(miss >> 63)) : 0;
    miss = (zigzag >> 1) ^ -(zigzag & 1);

    beat = real_of(bits_of((double)tick / TICKS_PER_BEAT) + miss);
    pack_require(codec, beat >= previous && beat <= LAST_BEAT);
    return codec->damaged ? previous : beat;
}

// ---- The layout ----
//
// Stored plays depend on it for ever: to change it, raise the version and keep reading the old one.

#define MAGIC "BFCH"

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    VERSION = 1,
    CHECKSUM_BYTES = 8, // the first hexadecimal digits of the MD5 of all before them
    HIGHEST_DIFFICULTY = 5,
};

// Writes `field`, or reads into it. Writing stores nothing, as the chart may be shared.
#define FIELD(field, pack, ...)                          \
    do {                                                 \
        if (codec->writing)                              \
            pack(codec, (field), __VA_ARGS__);           \
        else                                             \
            (field) = pack(codec, (field), __VA_ARGS__); \
    } while (0)

static int32_t small_integer(PackCodec *codec, int64_t value, int64_t low, int64_t high) {
    return (int32_t)pack_integer(codec, value, low, high);
}

#define INTEGER(field, low, high) FIELD(field, small_integer, low, high)
#define REAL(field, low, high) FIELD(field, pack_real, low, high)
#define BEAT(field, previous) FIELD(field, pack_beat, previous)
#define SOUND(field, lowest) INTEGER(field, lowest, (int64_t)chart->sound_count - 1)

// The length of a list. Reading allocates it; each entry takes at least a byte,
// which bounds what damaged input can ask for.
#define LIST(items, count, fewest)                                                       \
    do {                                                                                 \
        int64_t most = (int64_t)MIN(codec->input_left, (size_t)LIMIT_CHART_OBJECTS * 4); \
        INTEGER(count, fewest, most);                                                    \
        if (!codec->writing)                                                             \
            (items) = g_malloc0_n((count), sizeof *(items));                             \
    } while (0)

static void pack_string(PackCodec *codec, const char **field) {
    const char *text = pack_text(codec, codec->omits_names ? "" : *field);
    if (!codec->writing)
        *field = text;
}

static void pack_hash(PackCodec *codec, char *hex, size_t size) {
    const char *text = pack_text(codec, hex);
    pack_require(codec, strlen(text) == size - 1 && strspn(text, "0123456789abcdef") == size - 1);
    if (!codec->writing)
        g_strlcpy(hex, text, size);
}

static void pack_header(PackCodec *codec, Chart *chart) {
    pack_hash(codec, chart->md5, sizeof chart->md5);
    pack_hash(codec, chart->sha256, sizeof chart->sha256);
    INTEGER(chart->format, 0, CHART_FORMAT_BMSON);
    INTEGER(chart->mode, 0, MODE_COUNT - 1);

    ChartHeader *header = &chart->header;
    const char **texts[] = {
        &header->title,      &header->subtitle, &header->artist,       &header->subartist,
        &header->genre,      &header->comment,  &header->chart_name,   &header->level_text,
        &header->stage_file, &header->banner,   &header->back_picture, &header->preview,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        pack_string(codec, texts[i]);
    INTEGER(header->level, 0, INT32_MAX);
    INTEGER(header->difficulty, 0, HIGHEST_DIFFICULTY);
    INTEGER(header->rank_kind, 0, CHART_RANK_RATE);
    bool is_level = header->rank_kind == CHART_RANK_LEVEL;
    REAL(header->rank, 0, is_level ? CHART_HIGHEST_RANK : LIMIT_CHART_JUDGE_RANK);
    INTEGER(header->rank_level, 0, CHART_HIGHEST_RANK);
    INTEGER(header->total_kind, 0, CHART_TOTAL_PERCENT);
    REAL(header->total, 0, LIMIT_CHART_NUMBER);
    INTEGER(header->long_kind, 0, CHART_LONG_HCN);
    REAL(header->volume, 0, 2);

    LIST(chart->randoms, chart->random_count, 0);
    for (size_t i = 0; i < chart->random_count; i++)
        INTEGER(chart->randoms[i], 0, INT32_MAX);
}

static void pack_tempo(PackCodec *codec, TempoMap *map) {
    LIST(map->segments, map->segment_count, 1);
    for (size_t i = 0; i < map->segment_count; i++) {
        TempoSegment *segment = &map->segments[i];
        BEAT(segment->at.beat, i > 0 ? segment[-1].at.beat : 0);
        REAL(segment->stop_s, 0, LIMIT_CHART_TIMELINE_SECONDS);
        REAL(segment->bpm, DBL_TRUE_MIN, LIMIT_CHART_NUMBER);
        REAL(segment->scroll, -LIMIT_CHART_NUMBER, LIMIT_CHART_NUMBER);
    }
    pack_require(codec, map->segments[0].at.beat == 0 && map->segments[0].stop_s == 0);

    LIST(map->speeds, map->speed_count, 0);
    for (size_t i = 0; i < map->speed_count; i++) {
        BEAT(map->speeds[i].beat, i > 0 ? map->speeds[i - 1].beat : 0);
        REAL(map->speeds[i].factor, -LIMIT_CHART_NUMBER, LIMIT_CHART_NUMBER);
    }
}

static void pack_measures(PackCodec *codec, Chart *chart) {
    INTEGER(chart->hides_bar_lines, 0, 1);
    LIST(chart->measures, chart->measure_count, 2);
    for (size_t i = 0; i < chart->measure_count; i++)
        BEAT(chart->measures[i].beat, i > 0 ? chart->measures[i - 1].beat : 0);
    pack_require(codec, chart->measures[0].beat == 0);
}

static void pack_sounds(PackCodec *codec, Chart *chart) {
    LIST(chart->sounds, chart->sound_count, 0);
    for (size_t i = 0; i < chart->sound_count; i++) {
        ChartSound *sound = &chart->sounds[i];
        bool same_file = codec->writing && !codec->omits_names && i > 0 &&
                         strcmp(sound->file, sound[-1].file) == 0;
        if (!pack_integer(codec, same_file, 0, i > 0))
            pack_string(codec, &sound->file);
        else if (!codec->writing)
            sound->file = sound[-1].file;
        REAL(sound->start_s, 0, LIMIT_CHART_TIMELINE_SECONDS);
        REAL(sound->end_s, sound->start_s, INFINITY);
    }
    LIST(chart->layers, chart->layer_count, 0);
    for (size_t i = 0; i < chart->layer_count; i++)
        SOUND(chart->layers[i], 0);

    LIST(chart->background, chart->background_count, 0);
    for (size_t i = 0; i < chart->background_count; i++) {
        BEAT(chart->background[i].at.beat, i > 0 ? chart->background[i - 1].at.beat : 0);
        SOUND(chart->background[i].sound, 0);
    }
}

static Lane pack_lane(PackCodec *codec, Lane lane, const Chart *chart) {
    lane = (Lane)pack_integer(codec, lane, 0, LANE_COUNT - 1);
    pack_require(codec, mode_has_lane(chart->mode, lane));
    return lane;
}

static void pack_note(PackCodec *codec, const Chart *chart, ChartNote *note, double previous) {
    enum { IS_LONG = 1, HAS_LAYERS = 2 };
    BEAT(note->at.beat, previous);
    FIELD(note->lane, pack_lane, chart);
    SOUND(note->sound, CHART_NO_SLOT);
    int64_t parts = (note->is_long ? IS_LONG : 0) | (note->layer_count > 0 ? HAS_LAYERS : 0);
    parts = pack_integer(codec, parts, 0, IS_LONG | HAS_LAYERS);
    if (!codec->writing) {
        note->is_long = parts & IS_LONG;
        note->end.beat = note->at.beat;
        note->release_sound = CHART_NO_SLOT;
    }
    if (parts & IS_LONG) {
        BEAT(note->end.beat, note->at.beat);
        pack_require(codec, note->end.beat > note->at.beat);
        INTEGER(note->long_kind, 0, CHART_LONG_HCN);
        SOUND(note->release_sound, CHART_NO_SLOT);
    }
    if (parts & HAS_LAYERS) {
        INTEGER(note->first_layer, 0, (int64_t)chart->layer_count);
        INTEGER(note->layer_count, 0, (int64_t)chart->layer_count - note->first_layer);
    }
}

static void pack_notes(PackCodec *codec, Chart *chart) {
    LIST(chart->notes, chart->note_count, 0);
    const ChartNote *latest[LANE_COUNT] = {0};
    for (size_t i = 0; i < chart->note_count && !codec->damaged; i++) {
        ChartNote *note = &chart->notes[i];
        pack_note(codec, chart, note, i > 0 ? note[-1].at.beat : 0);
        pack_require(codec,
                     i == 0 || note[-1].at.beat < note->at.beat || note[-1].lane < note->lane);
        pack_require(codec, !latest[note->lane] || latest[note->lane]->end.beat < note->at.beat);
        latest[note->lane] = note;
    }

    LIST(chart->mines, chart->mine_count, 0);
    for (size_t i = 0; i < chart->mine_count; i++) {
        ChartMine *mine = &chart->mines[i];
        BEAT(mine->at.beat, i > 0 ? mine[-1].at.beat : 0);
        FIELD(mine->lane, pack_lane, chart);
        SOUND(mine->sound, CHART_NO_SLOT);
        REAL(mine->damage, 0, LIMIT_CHART_NUMBER);
    }

    LIST(chart->invisible_notes, chart->invisible_note_count, 0);
    for (size_t i = 0; i < chart->invisible_note_count; i++) {
        ChartInvisibleNote *note = &chart->invisible_notes[i];
        BEAT(note->at.beat, i > 0 ? note[-1].at.beat : 0);
        FIELD(note->lane, pack_lane, chart);
        SOUND(note->sound, CHART_NO_SLOT);
    }
}

static void pack_chart(PackCodec *codec, Chart *chart) {
    pack_header(codec, chart);
    pack_tempo(codec, &chart->tempo);
    pack_measures(codec, chart);
    pack_sounds(codec, chart);
    pack_notes(codec, chart);
}

GBytes *chart_pack(const Chart *chart) {
    g_auto(PackCodec) codec = {0};
    pack_codec_init_writing(&codec);
    const uint8_t version = VERSION;
    g_byte_array_append(codec.output, (const uint8_t *)MAGIC, MAGIC_BYTES);
    g_byte_array_append(codec.output, &version, 1);
    pack_chart(&codec, (Chart *)chart);

    char checksum[MD5_HEX_SIZE];
    hash_md5(codec.output->data, codec.output->len, checksum);
    g_byte_array_append(codec.output, (const uint8_t *)checksum, CHECKSUM_BYTES);
    return g_byte_array_free_to_bytes(g_steal_pointer(&codec.output));
}

static GBytes *pack_without_names(const Chart *chart) {
    g_auto(PackCodec) codec = {0};
    pack_codec_init_writing(&codec);
    codec.omits_names = true;
    pack_chart(&codec, (Chart *)chart);
    return g_byte_array_free_to_bytes(g_steal_pointer(&codec.output));
}

bool chart_plays_alike(const Chart *chart, const Chart *other) {
    g_autoptr(GBytes) packed = pack_without_names(chart);
    g_autoptr(GBytes) other_packed = pack_without_names(other);
    return g_bytes_equal(packed, other_packed);
}

static bool check_envelope(const uint8_t *bytes, size_t size, GError **error) {
    if (size <= MAGIC_BYTES + CHECKSUM_BYTES || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return error_set(error, ERROR_BAD_INPUT, "not a stored chart");
    char checksum[MD5_HEX_SIZE];
    hash_md5(bytes, size - CHECKSUM_BYTES, checksum);
    if (memcmp(checksum, bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES) != 0)
        return error_set(error, ERROR_BAD_INPUT, "the stored chart is damaged");
    if (bytes[MAGIC_BYTES] != VERSION)
        return error_set(error, ERROR_BAD_INPUT,
                         "the chart was stored by a newer version of Beatfall");
    return true;
}

Chart *chart_unpack(const void *bytes, size_t size, GError **error) {
    if (!check_envelope(bytes, size, error))
        return NULL;
    g_autoptr(Chart) chart = chart_new_empty();
    g_auto(PackCodec) codec = {0};
    const size_t start = MAGIC_BYTES + 1;
    pack_codec_init_reading(&codec, (const uint8_t *)bytes + start, size - start - CHECKSUM_BYTES,
                            chart->strings);
    pack_chart(&codec, chart);
    if (codec.damaged || codec.input_left > 0) {
        error_set(error, ERROR_BAD_INPUT, "the stored chart is damaged");
        return NULL;
    }
    chart_timing_place_segments(&chart->tempo);
    return chart_timing_place_all(chart, error) ? g_steal_pointer(&chart) : NULL;
}
