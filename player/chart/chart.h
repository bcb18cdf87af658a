// A chart, resolved: #RANDOM is decided, lines are merged, long notes are
// paired and everything has its time. BMS and bmson both become this.
//
// A Chart never changes once it is in play, so threads may share it. Every list
// is in time order. Strings are UTF-8 and never NULL; an absent one is "". File
// names are as the chart gives them, with `/` for `\`: find them under `folder`
// with base/file_finder.h.
#pragma once

#include "base/diagnostics.h"
#include "base/hash.h"
#include "base/keys.h"
#include "chart/tempo_map.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Indexes into Chart.sounds and Chart.pictures.
typedef int32_t SoundSlot;
typedef int32_t PictureSlot;
// In place of a slot: silence, or no picture.
#define CHART_NO_SLOT (-1)

// One voice: striking a slot again restarts it, while two slots that name one
// file overlap. Only slots that the chart both defines and uses are listed.
typedef struct {
    const char *file;
    // The part of the file to play; bmson slices. Neighbouring slices share the
    // very same number, so rounding both to frames alike leaves no gap.
    double start_s;
    double end_s; // INFINITY: to the end of the file
    int line;     // of its definition; 0 if unknown
} ChartSound;

// A picture or a video. Only those that the chart shows are listed.
typedef struct {
    const char *file;
    int line;
} ChartPicture;

// How a long note is judged. The values are those of #LNMODE.
typedef enum {
    CHART_LONG_OPEN, // the player's choice
    CHART_LONG_LN,
    CHART_LONG_CN,
    CHART_LONG_HCN,
} ChartLongKind;

// Notes of one lane never touch or overlap in beats.
typedef struct {
    Moment at;
    Moment end; // equals `at` unless the note is long
    Lane lane;
    bool is_long;
    ChartLongKind long_kind; // the chart's #LNMODE is already applied
    SoundSlot sound;
    SoundSlot release_sound; // sounds when a long note is let go at its end
    // bmson only: further slots that sound with `sound`, in Chart.layers.
    uint32_t first_layer;
    uint32_t layer_count;
    int line; // in the file; 0 if unknown
} ChartNote;

typedef struct {
    Moment at;
    Lane lane;
    SoundSlot sound;
    double damage; // gauge percent
    int line;
} ChartMine;

// Never drawn, judged or counted: it changes what an idle press on its lane plays.
typedef struct {
    Moment at;
    Lane lane;
    SoundSlot sound;
} ChartInvisibleNote;

// Plays by the clock. Its slot is never CHART_NO_SLOT.
typedef struct {
    Moment at;
    SoundSlot sound;
} ChartBackgroundSound;

typedef enum {
    CHART_PICTURE_BASE,
    CHART_PICTURE_LAYER, // over the base, with pure black transparent
    CHART_PICTURE_MISS,  // after a combo break; #BMP00 is an event at time 0
    CHART_PICTURE_CHANNEL_COUNT,
} ChartPictureChannel;

// Holds until the next event of its channel. CHART_NO_SLOT clears the channel.
typedef struct {
    Moment at;
    ChartPictureChannel channel;
    PictureSlot picture;
} ChartPictureEvent;

// What ChartHeader.rank means.
typedef enum {
    CHART_RANK_LEVEL,     // #RANK: 0 very hard to 4 very easy
    CHART_RANK_DEFEXRANK, // #DEFEXRANK: 100 is as wide as #RANK 2
    CHART_RANK_RATE,      // bmson's judge_rank: 100 is as wide as #RANK 3
} ChartRankKind;

// What ChartHeader.total means.
typedef enum {
    CHART_TOTAL_DEFAULT,  // not given: the rule set's default applies
    CHART_TOTAL_ABSOLUTE, // #TOTAL: gauge percent for hitting every note
    CHART_TOTAL_PERCENT,  // bmson: a percentage of the rule set's default
} ChartTotalKind;

typedef struct {
    const char *title;
    const char *subtitle;
    const char *artist;
    const char *subartist;
    const char *genre;
    const char *comment;
    const char *chart_name; // bmson's name for this difficulty
    const char *level_text; // #PLAYLEVEL as written
    int level;              // its number; 0 if it has none
    int difficulty;         // 1 beginner to 5 insane; 0 if not given
    ChartRankKind rank_kind;
    double rank;
    // The last #RANK, or 2, even where a later #DEFEXRANK overrides it.
    int rank_level;
    ChartTotalKind total_kind;
    double total;
    ChartLongKind long_kind;
    double volume; // #VOLWAV as a factor; 1 if not given
    const char *stage_file;
    const char *banner;
    const char *back_picture;
    const char *preview;
} ChartHeader;

typedef enum { CHART_FORMAT_BMS, CHART_FORMAT_BMSON } ChartFormat;

typedef struct Chart {
    const char *path;       // as given to chart_load(); "" for an unpacked chart
    const char *folder;     // where its sounds and pictures are; "" likewise
    char md5[MD5_HEX_SIZE]; // of the file's bytes, in lower-case hex
    char sha256[SHA256_HEX_SIZE];
    ChartFormat format;
    Mode mode;
    // Made for a mode that we do not know. It is read as 7 keys, and no play of it counts.
    bool is_unsupported;
    ChartHeader header;
    // The title as it reads with no encoding named, for what must not change with the player's
    // choice of one. NULL where that is the header's, and with `skips_background`.
    const char *unchosen_title;
    // If the text looks garbled, the encoding to try and a warning that says so; else both NULL.
    const char *likely_encoding;
    const char *garbling;

    TempoMap tempo;
    double bpm; // the header's
    double min_bpm;
    double max_bpm;
    double main_bpm; // the tempo with the most notes

    // By beat, then by lane. A long note is one entry.
    ChartNote *notes;
    size_t note_count;
    size_t long_note_count;
    ChartMine *mines;
    size_t mine_count;
    ChartInvisibleNote *invisible_notes;
    size_t invisible_note_count;
    ChartBackgroundSound *background;
    size_t background_count;
    ChartPictureEvent *picture_events;
    size_t picture_event_count;

    // The #LNOBJ objects that end no note; see chart_keep_stray_ends(). Their slot may be one past
    // the last, and is then `stray_sound`.
    ChartNote *stray_ends;
    size_t stray_end_count;
    ChartSound stray_sound;

    // Bar lines: measure m runs from measures[m] to measures[m + 1]. The first
    // is at beat 0 and the last closes the chart, so there are at least two.
    Moment *measures;
    size_t measure_count;
    bool hides_bar_lines; // a bmson may ask for none to be drawn

    ChartSound *sounds;
    size_t sound_count;
    SoundSlot *layers;
    size_t layer_count;
    ChartPicture *pictures;
    size_t picture_count;

    // The value that each #RANDOM and #SWITCH took, in file order. Store them
    // with a play; CHART_RANDOM_GIVEN then loads the same chart again.
    int32_t *randoms;
    size_t random_count;

    double notes_end_s; // the latest start or end of a note or mine; 0 if none
    double end_s;       // the same, counting sounds but not pictures, which chart_pack() drops

    GStringChunk *strings; // private
} Chart;

typedef enum {
    CHART_RANDOM_FIXED,  // every #RANDOM is `random_value`
    CHART_RANDOM_SEEDED, // drawn from `seed`
    CHART_RANDOM_GIVEN,  // taken in turn from `randoms`, and 1 once they run out
} ChartRandomMode;

#define CHART_ENCODING_AUTO "auto"

// All zeros, or NULL in its place, finds the encoding and makes every #RANDOM 1.
typedef struct {
    const char *encoding; // an iconv name, taken strictly; or NULL
    // Without that, the encoding of a file that is not UTF-8, or CHART_ENCODING_AUTO. For NULL
    // chart_load() looks up the player's choice: see encoding_choices.h.
    const char *chosen_encoding;
    ChartRandomMode random_mode;
    int32_t random_value; // 0 means 1
    uint64_t seed;
    const int32_t *randoms;
    size_t random_count;
    // A chart's background sounds may be left out, as for a list. Their flaws are still told.
    bool skips_background;
    bool for_authors; // also warn of slips that a player would not notice
} ChartOptions;

// Reads a .bms, .bme, .bml, .pms or .bmson file. A flaw that can be played
// through is a warning in `diagnostics`, which may be NULL. `error` says why a
// file is no chart at all, without naming the file. If `error` is NULL, that cause
// goes to `diagnostics` instead, with its line where it has one.
Chart *chart_load(const char *path, const ChartOptions *options, Diagnostics *diagnostics,
                  GError **error);

// The same for bytes in memory. `path` is not opened; it gives the format, the
// folder and the name in warnings.
Chart *chart_parse(const char *path, const void *bytes, size_t size, const ChartOptions *options,
                   Diagnostics *diagnostics, GError **error);

void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

// Its mode, or MODE_UNSUPPORTED.
Mode chart_listed_mode(const Chart *chart);

// "cn" or "hcn" if that is how its long notes play whatever the player chose; otherwise NULL.
const char *chart_fixed_ln(const Chart *chart);

// Makes a plain note of each stray end, as LR2 does. Call it before the chart is shared.
void chart_keep_stray_ends(Chart *chart);

// Whether a file name ends in one of the chart extensions, in any case.
bool chart_has_extension(const char *path);

// The measure that `beat` is in: 0 before the start, the last one past the end.
size_t chart_measure_at_beat(const Chart *chart, double beat);

// The index of the first note that starts at or after `time_s`, or note_count.
size_t chart_first_note_from(const Chart *chart, double time_s);

// The nth slot that a note sounds, for n from 0 to its layer_count inclusive.
static inline SoundSlot chart_note_sound(const Chart *chart, const ChartNote *note, uint32_t n) {
    return n == 0 ? note->sound : chart->layers[note->first_layer + n - 1];
}

// A time to the nearest microsecond, as KeyEvent counts. Every time in a chart fits.
static inline int64_t chart_time_us(double time_s) {
    return (int64_t)(time_s * 1e6 + (time_s < 0 ? -0.5 : 0.5));
}
