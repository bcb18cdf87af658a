// A stage file, read and checked: what it says, in beats and by name, before it
// meets its chart. docs/stages.md describes the language.
//
//   text -> Stage -> (chart, difficulty, seed) -> StagePlan -> (keys) -> Shmup
//           stage.h                               plan.h                 shmup.h
//
// A file of entities or patterns with no Stage block loads too, but cannot be
// planned. A Stage never changes once it is loaded.
#pragma once

#include "base/diagnostics.h"
#include "chart/chart.h"
#include "shmup/art.h"

#include <glib.h>
#include <stdbool.h>

typedef struct Stage Stage;

// Reads a stage with its includes, its map and the library blocks that it names.
// Every flaw goes to `diagnostics`, which must not be NULL; returns NULL if any
// of them is an error.
Stage *stage_load(const char *path, Diagnostics *diagnostics);

// The same for UTF-8 text in memory, which messages call `name`. Includes, maps
// and BulletML are found under `folder`. With a NULL folder no file is read but
// the bundled library; text from stage_resolved_text() does not need even that.
Stage *stage_parse(const char *name, const char *text, const char *folder,
                   Diagnostics *diagnostics);

void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

// One text that holds all that a run depends on: includes, library blocks,
// BulletML, and the size and objects of the map. With the same chart it gives the
// same runs for ever, at every difficulty. Only the look of the ground, and its own
// pictures and sounds, need other files. The caller frees it.
char *stage_resolved_text(const Stage *stage);

// Whether a file name ends in .stage, in any case.
bool stage_has_extension(const char *path);

typedef enum {
    SECTION_VERSE,
    SECTION_INTRO,
    SECTION_BUILD,
    SECTION_CHORUS,
    SECTION_BRIDGE,
    SECTION_BREAK,
    SECTION_CLIMAX,
    SECTION_OUTRO,
    SECTION_KIND_COUNT,
} SectionKind;

// In lower case, then NULL.
extern const char *const SECTION_KIND_NAMES[SECTION_KIND_COUNT + 1];

// A part of the song. It changes nothing in a run.
typedef struct {
    const char *name; // "" if it has none
    SectionKind kind;
    double from, to; // beats
} StageSection;

// A picture or a sound of the stage's own.
typedef struct {
    const char *name; // from the stage's folder
    const char *path; // NULL if it is not there, or may not be read
    Place place;      // where it is first named
    bool is_sprite;   // an entity is drawn as this picture alone, at its own size
} StageFile;

typedef struct {
    bool is_playable;         // it has a Stage block
    const char *name;         // that block's name; "" without one
    const char *title;        // for people; the name unless it gives one
    const char *chart;        // as written, or NULL
    const char *chart_sha256; // in lower case, or NULL
    bool is_roaming;
    size_t entity_count; // in the file and its includes, not the library
    size_t cannon_count;
    size_t pattern_count;
    const StageSection *sections; // as the file lists them
    size_t section_count;
    const StageFile *pictures; // the first is Art number ART_COUNT
    size_t picture_count;
    const StageFile *sounds; // the first is StageSound number SOUND_COUNT
    size_t sound_count;
    // The files that it was read from or names, then NULL: watch these to reload it.
    const char *const *files;
} StageInfo;

const StageInfo *stage_info(const Stage *stage);

// Its ground (map/tile_map.h); NULL unless it is playable.
const struct TileMap *stage_map(const Stage *stage);

// Where the stage's chart is: at its path, or else the file with its SHA-256
// beside the stage or among the bundled songs. The caller frees it. NULL if it is
// in none of these places; the song library may still know that SHA-256.
char *stage_find_chart(const Stage *stage);

// Reports, at the line that names the chart, that it cannot be found.
void stage_report_missing_chart(const Stage *stage, Diagnostics *diagnostics);

typedef struct {
    char *name;
    char *about; // a line that describes it
} LibraryPattern;

// A GArray of the bundled patterns in the library's order; it owns their strings.
GArray *stage_library_patterns(Diagnostics *diagnostics);

// The names of the Pattern and Bulletml blocks in its own files, which the array borrows.
GPtrArray *stage_own_patterns(const Stage *stage);

// Another stage for the same chart, in which one of those or of the library's fires every few beats
// and nothing else happens.
Stage *stage_for_pattern(const Stage *stage, const char *name, Diagnostics *diagnostics);
