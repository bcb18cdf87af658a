// A loaded skin: a tree of elements whose parameters are constants or compiled expressions.
#pragma once

#include "skin/bmfont.h"
#include "skin/compile/loader.h"
#include "skin/frame/expr.h"
#include "skin/names.h"

typedef struct {
    gunichar code;
    SkinPicture page;
    DrawRect cell;
    DrawPoint offset; // from the pen, at the top of the line
    float advance;
} Glyph;

typedef struct {
    float height;
    float margin;
    const Glyph *glyphs; // by code
    size_t glyph_count;
    const BmFont *bmfont; // for its kerning; NULL for a font in our own format
} BitmapFont;

// NULL if the font has none for `code`.
const Glyph *bitmap_font_glyph(const BitmapFont *font, gunichar code);

typedef struct {
    DrawFontId id;
    const BitmapFont *bitmap; // or NULL
    bool falls_back;
    double size;
} Font;

typedef struct {
    Param param;
    const Expr *expr;
} Binding;

// One of the pictures that share a name. The last has no condition.
typedef struct PictureChoice PictureChoice;
struct PictureChoice {
    const Expr *condition;
    SkinPicture picture;
    const PictureChoice *otherwise;
};

// A `sound` element's file, and what it has done.
typedef struct SoundElement SoundElement;
struct SoundElement {
    const char *path;
    uint64_t held_in; // the latest frame in which its conditions held,
    double time;      // and its timer then
    bool is_looping;
    SoundElement *next;
};

// A since() that has to see every frame, whether or not what uses it is drawn.
typedef struct Watch Watch;
struct Watch {
    const Expr *timer;
    const Watch *next;
};

typedef struct Element Element;
struct Element {
    const Expr *condition; // NULL: always
    Element *next;
    Kind kind;
    int binding_count;
    const Binding *bindings; // the live parameters, which each frame writes to `values`
    Element *children;
    bool is_blank;    // its `id` is unknown, so it draws nothing
    bool uses_points; // a graph whose parameters differ from point to point

    bool has_picture;
    SkinPicture picture;                  // NAN in size when the host loads none
    const PictureChoice *picture_choices; // NULL where there is only `picture`
    Slot picture_slot;                    // for one of the scene's pictures
    Slot slot;                            // its series, list, button or area
    const Font *font;                     // or NULL
    const Expr *text;
    SoundElement *sound; // or NULL

    const char *file;
    int line;
    bool given[PARAM_COUNT];
    double values[PARAM_COUNT];
};

// A parameter that is one of `count` words, from 0.
static inline int element_word(const Element *element, Param param, int count) {
    return (int)CLAMP(element->values[param], 0, count - 1);
}

// The scene's names that AeroBeat's elements use without being told. NO_SLOT where it lacks one.
typedef struct {
    int bga, bga_layer, bga_miss;
    int exhard;
    int songs;                          // the list
    int song_types[SONGBAR_TYPE_COUNT]; // fields of that list
} KnownSlots;

// What turned groups do to the canvas: it is turned about (0, 0), and then moved. Zeros do nothing.
typedef struct {
    bool is_on;
    double angle, sine, cosine;
    double x, y;
} Turn;

typedef struct {
    DrawRect box; // before `turn`
    Turn turn;
    DrawClip clip;
    SkinHit hit;
} HitBox;

typedef struct {
    SkinInfo info;
    SkinHost host;
    Pool pool;
    Element *elements;

    // Elements that only give pictures. Each is a list, of which the first that holds is used.
    Element *note_parts[LANE_COUNT][NOTE_PART_COUNT];
    Element *gauge_parts[GAUGE_PART_COUNT];
    Element *songbar_parts[SONGBAR_TYPE_COUNT];

    const Expr *lane_height; // NULL without lanes
    Direction lane_direction;
    GPtrArray *songbars; // the rows, in order
    int songbar_center;
    KnownSlots known;
    bool uses_row_pictures;
    const Watch *watches;
    SoundElement *sounds;
    GPtrArray *bmfonts;

    // For skin_check().
    bool expects_notes;
    size_t steps;

    // Written while drawing.
    uint64_t frame;
    SkinValue *row;
    GArray *hits;
} SkinProgram;

void skin_program_free(SkinProgram *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkinProgram, skin_program_free)

// As their namesakes in skin.h.
void skin_program_draw(SkinProgram *skin, const SkinState *state, DrawList *list);
bool skin_program_hit(const SkinProgram *skin, DrawPoint point, SkinHit *hit);
void skin_program_inspect(SkinProgram *skin, const SkinState *state,
                          void (*visit)(void *data, const SkinElementView *view), void *data);
// `state` has one note in each lane.
void skin_program_find_notes(SkinProgram *skin, const SkinState *state, DrawRect *boxes);

// Keeps a parameter's value finite, and small enough for any integer that it is turned into.
static inline double bounded(double value) {
    const double most = 1e15;
    return value >= most ? most : value > -most ? value : value < 0 ? -most : 0;
}
