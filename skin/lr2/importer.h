// What the parts of an import share. Everything in it lasts until the import ends.
#pragma once

#include "skin/ids.h"
#include "skin/lr2/bundle.h"
#include "skin/lr2/import.h"
#include "skin/lr2/logic.h"
#include "skin/lr2/rows.h"
#include "skin/lr2/theme.h"

// The cells of a #SRC_ row and of a #DST_ row.
enum {
    ROW_INDEX = 1,
    SRC_SLOT,
    SRC_X,
    SRC_Y,
    SRC_W,
    SRC_H,
    SRC_ACROSS,
    SRC_DOWN,
    SRC_CYCLE,
    SRC_TIMER,
    SRC_OP1,
    SRC_OP2,
    SRC_OP3,
};
enum {
    DST_TIME = 2,
    DST_X,
    DST_Y,
    DST_W,
    DST_H,
    DST_EASING,
    DST_A,
    DST_R,
    DST_G,
    DST_B,
    DST_BLEND,
    DST_FILTER,
    DST_ANGLE,
    DST_CENTER,
    DST_LOOP,
    DST_TIMER,
    DST_OP1,
    DST_OP3 = DST_OP1 + 2,
    DST_TURNTABLE, // in beatoraja, the first of any number of offsets
};

enum { IMAGE_SLOTS = 100, FONT_SLOTS = 10 };

// A #CUSTOMOPTION, or one of LR2's settings.
typedef struct {
    const char *title;
    GPtrArray *labels, *variables;
    bool is_setting;
    int first_id;
} Option;

// What a `*` stands for: a #CUSTOMFILE, or a path that LR2 would complete at random.
typedef struct {
    const Row *row;
    const char *title, *variable;
    const char *key;     // of its pattern
    const char *initial; // as written
    GPtrArray *stems;    // the default first
    Spot first_use;      // `name` is NULL while nothing uses it
    bool has_other_uses; // it does more than pick one picture, so a #FILE cannot stand for it
    int place;           // of a #CUSTOMFILE, among those and the #CUSTOMOPTIONs
    int logic_variable;  // for #INCLUDE; -1 until then
} Choice;

// beatoraja's #CUSTOMOFFSET: numbers that the player adds to each object that names its id.
typedef enum { OFFSET_X, OFFSET_Y, OFFSET_W, OFFSET_H, OFFSET_A, OFFSET_PART_COUNT } OffsetPart;
typedef struct {
    int id;
    // NULL for a part that it does not offer.
    const char *titles[OFFSET_PART_COUNT], *variables[OFFSET_PART_COUNT];
} Offset;

// One of LR2's numbered pictures or fonts, which different files may fill in different readings.
typedef struct {
    const When *filled, *has_bitmap;
    const char *hint;    // for its name
    const char *name;    // once it has one
    const char *problem; // why it is empty, where it is
} Lr2Slot;

// An #IMAGE, #LR2FONT or #FONT, in those readings that give it this slot and colour key.
typedef struct {
    enum { SOURCE_IMAGE, SOURCE_BITMAP_FONT, SOURCE_SYSTEM_FONT } kind;
    const Row *row;
    Lr2Slot *slot;
    const char *path; // of the copy
    Choice *choice;   // for the `*` in it
    int color_key;
} Source;

typedef enum {
    OBJECT_IMAGE,
    OBJECT_NUMBER,
    OBJECT_BARGRAPH,
    OBJECT_SLIDER,
    OBJECT_TEXT,
    OBJECT_BUTTON,
    OBJECT_BGA,
    OBJECT_HIDDEN_COVER,
    OBJECT_LIFT_COVER,
    OBJECT_JUDGE_LINE,
    OBJECT_BAR_LINE,
    OBJECT_GAUGE,
    OBJECT_JUDGE,
    OBJECT_COMBO,
    OBJECT_LANE,         // #DST_ rows only
    OBJECT_NOTE_PICTURE, // a #SRC_ row only
} ObjectKind;

typedef struct {
    const char *name; // after #SRC_ or #DST_
    ObjectKind kind;
    int side;
    const char *note_type;
    bool is_extended; // beatoraja's form: a number scaled to a bar or a slider, or a wider gauge
} ObjectSpec;

typedef struct Item Item;

// A #SRC_ row with its #DST_ rows. Where #IF gives it different ones, there is an object for each.
typedef struct {
    const ObjectSpec *spec;
    bool is_auto; // a note's picture for a lane that plays itself
    int index;
    const Row *source;
    GPtrArray *keys;
    const When *when;
    const When *latest; // where no other of its kind has followed it
    Item *item;
} Object;

// A file that is read, each time that it is.
typedef struct {
    const char *name;
    const When *when;
    GPtrArray *items;
} ScriptFile;

// One of the fields after `when` is set.
struct Item {
    const When *when;
    const char *comment;
    const Source *source;
    const ScriptFile *script;
    GPtrArray *objects;
};

// The numbers that commands set, each a GArray of Case.
typedef enum {
    SETTING_START_INPUT,
    SETTING_LOAD_START,
    SETTING_LOAD_END,
    SETTING_PLAY_START,
    SETTING_FADE_OUT,
    SETTING_CLOSE,
    SETTING_COLOR_KEY,
    SETTING_NEXT_IMAGE,
    SETTING_NEXT_BITMAP_FONT,
    SETTING_NEXT_SYSTEM_FONT,
    SETTING_COUNT,
} Setting;

typedef struct {
    Diagnostics *diagnostics;
    bool failed;
    bool is_in_place;
    Place place; // the row at hand, for a message about a limit
    Logic *logic;
    Theme *theme;
    Bundle *bundle;
    GArray *owned;
    GStringChunk *texts;
    GArray *notes;
    GHashTable *said;    // keys of the notes that are given once
    GHashTable *names;   // taken
    GHashTable *tallies; // each #SRC_ line, by its place

    const char *title, *author;
    unsigned modes; // as in SkinInfo
    bool has_two_sides;
    Lr2Canvas canvas;
    bool canvas_is_guessed;
    GArray *settings[SETTING_COUNT];

    const When *world;      // the readings that can happen
    GHashTable *meanings;   // a When by option id
    GHashTable *live_tests; // a When by its text
    GPtrArray *options, *choices, *offsets;
    int custom_count;        // #CUSTOMOPTION and #CUSTOMFILE rows
    const char *lane_height; // the variable, once an element needs it
    GPtrArray *includes;     // their paths
    Lr2Slot images[IMAGE_SLOTS], fonts[FONT_SLOTS];
    const char *white_picture; // once an element needs it
    GHashTable *series;        // objects, by kind and index
    GPtrArray *objects;
    ScriptFile *main_file;
    size_t text_bytes, rows, files;
} Importer;

// importer.c

Importer *importer_new(const char *path, const char *const *skin_folders, Diagnostics *diagnostics);
void importer_free(Importer *importer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Importer, importer_free)

void *importer_own(Importer *importer, void *memory, GDestroyNotify free_memory);
GPtrArray *importer_list(Importer *importer);
#define IMPORTER_NEW(importer, Type) ((Type *)importer_own(importer, g_new0(Type, 1), g_free))

// Equal texts are the same pointer. importer_take() frees its argument.
const char *importer_text(Importer *importer, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *importer_take(Importer *importer, char *text);

// Counts work. False once the import has failed, for this or any other cause.
bool importer_spend(Importer *importer, size_t steps);
void importer_fail(Importer *importer, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Lists something that is not carried over as it was.
void importer_note(Importer *importer, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// A #SRC_ line counts as converted if it is in any reading. Else its first problem is listed.
void importer_tally(Importer *importer, const Row *source, const char *problem);

// Reports the notes in order of file and line, adds them to the bundle, and counts the tallies.
Lr2Summary importer_report(Importer *importer);

// options.c

// Settles the key modes. It comes before any other use of an option.
void lr2_options_begin(Importer *importer, unsigned modes);
void lr2_options_add_custom(Importer *importer, const Row *row);
void lr2_options_set(Importer *importer, const Row *row, const When *when);

// Where the option in a cell holds: in each frame, or as #IF sees it.
const When *lr2_option_in_play(Importer *importer, const Row *row, int cell);
const When *lr2_option_at_load(Importer *importer, const Row *row, int cell);

// The same for an option that no row names.
const When *lr2_option_by_id(Importer *importer, int id);

// Where a live condition in our language holds.
const When *lr2_option_test(Importer *importer, const char *test);

void lr2_offsets_add_custom(Importer *importer, const Row *row);
// NULL if the skin has none with this id.
const Offset *lr2_offset_find(const Importer *importer, int id);
// The one that beatoraja gives every skin, to move the judgement by.
const Offset *lr2_offset_of_judge(Importer *importer);

void lr2_choices_add_custom(Importer *importer, const Row *row);

// The choice for the path in the row's first cell, which is at `spot` and has a `*`.
Choice *lr2_choice_for(Importer *importer, const Row *row, Spot spot, bool is_picture);
const When *lr2_choice_is(Importer *importer, Choice *choice, guint stem);

// sources.c

void lr2_sources_read(Importer *importer, const Row *row, const When *when, ScriptFile *script);

// The name of a plain white picture, which this adds to the bundle.
const char *lr2_picture_white(Importer *importer);

// objects.c

void lr2_objects_read_source(Importer *importer, const Row *row, const When *when,
                             ScriptFile *script);
void lr2_objects_read_key(Importer *importer, const Row *row, const When *when, ScriptFile *script);

// All objects that share a #DST_ row's kind and index with this description; never NULL.
const GPtrArray *lr2_objects_like(Importer *importer, Object like);

Item *lr2_item_add(Importer *importer, ScriptFile *script, Item item);

// script.c

void lr2_script_read(Importer *importer, const char *path);

Lr2Canvas lr2_canvas_guess(const Importer *importer);
