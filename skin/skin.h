// A skin turns a screen's state into a draw list. There are two kinds.
//
// Ours is a text file (docs/skins.md). Loading reads the files, unrolls loops and components,
// resolves every name and folds constants. Drawing then reads no file, looks up no name and
// allocates nothing.
//
// beatoraja's (docs/beatoraja-skins.md) is a program in Lua, or JSON with Lua in it. Loading reads
// only its header: it builds the rest from the chart and the score, when it is first drawn. It runs
// in every frame, and so may fail in any.
//
// LR2's (docs/lr2-skins.md) is turned into the first kind as it loads.
#pragma once

#include "base/diagnostics.h"
#include "skin/scene.h"

typedef struct Skin Skin;

#define SKIN_DEFAULT_NAME "default"

// Files that are not where a skin says, but in memory or elsewhere.
typedef struct {
    void *data;
    char *(*find)(void *data, const char *path);   // what stands for it, or NULL
    GBytes *(*read)(void *data, const char *path); // borrowed; NULL for one on the disk
} SkinFiles;

typedef struct {
    // The screen that the skin is for. If NULL, the skin's #TYPE or else its file name picks one of
    // `scenes`; failing both, it is for the one with lanes.
    const SkinScene *scene;
    const SkinScene *const *scenes; // ends with NULL; may be NULL if `scene` is set
    Mode mode;                      // gives $mode, $keys, $double and $lanes
    SkinHost host;
    // The folders that hold skins, in which #EXTENDS finds one by name. Ends with NULL.
    const char *const *skin_folders;

    // Where packs keep the files that they write, a folder each. If NULL, those are forgotten.
    const char *storage_folder;

    // Takes the place of the disk for one in our language. May be NULL.
    const SkinFiles *files;

    // Each may be NULL, and what they return is copied. Our own skins call them only while loading.
    void *data;
    // The label that the player chose for the #OPTION with this title, or the path for the #FILE.
    // NULL takes the default.
    const char *(*chosen)(void *data, const char *title);
    // A label of the skin in the player's language, with its {values} still in braces.
    const char *(*translate)(void *data, const char *label);
    // Told of each file that the skin reads or misses, even if loading then fails: a change to one
    // of them calls for loading it again.
    void (*depends_on)(void *data, const char *path);
} SkinSetup;

// Loads a skin file, or the scene's file from a skin's folder. Adds every problem to
// `diagnostics`, and returns NULL if one is an error. The scene and the host must outlive the skin.
Skin *skin_load(const char *path, const SkinSetup *setup, Diagnostics *diagnostics);
// The same from bytes. `path` names them in messages, and other paths start from it.
Skin *skin_load_bytes(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                      Diagnostics *diagnostics);
void skin_free(Skin *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Skin, skin_free)

// The file that draws `scene` in `skin`, which is a file, a skin's folder or the name of a skin in
// `skin_folders`. NULL if there is none.
char *skin_find(const char *skin, const SkinScene *scene, const char *const *skin_folders);

// Whether the file's name ends as those of beatoraja's skins do.
bool skin_is_beatoraja(const char *path);
// Likewise for LR2's, and for either.
bool skin_is_lr2(const char *path);
bool skin_is_foreign(const char *path);

// The file of beatoraja's or LR2's that draws `scene` in `mode`, or NULL. `skin` is a pack's
// folder, its name in the setup's `skin_folders`, or any skin in it, which is then tried first.
char *skin_find_foreign(const char *skin, const SkinScene *scene, Mode mode,
                        const SkinSetup *setup);

// What the player's choices for a skin's file are kept under, so that they follow it when it is
// moved: "default/play", or "PACK/play/play7.luaskin". `skin_folders` may be NULL.
char *skin_key(const char *path, const char *const *skin_folders);

// The scene that skin_load() would take this file or folder to be for.
const SkinScene *skin_scene_of(const char *path, const SkinSetup *setup);

// Something that the player may choose: an option, a file or a number.
typedef struct {
    const char *title;
    const char *chosen;        // the label or path in use
    const char *const *labels; // of an #OPTION, ending with NULL; NULL for a #FILE
    const char *pattern;       // of a #FILE
    const char *folder;        // where a #FILE's paths start
    const char *group;         // the heading that it stands under, or NULL
    const char *initial;       // what `chosen` is until the player chooses; NULL for the first
    bool is_number;            // then `chosen` is a decimal
    double min, max, step;
} SkinChoice;

// What can be chosen: an option's labels, or the sorted paths of the files that match.
GStrv skin_choice_candidates(const SkinChoice *choice);

// What the directives say.
typedef struct {
    const SkinScene *scene;
    const char *title, *author; // never NULL
    float width, height;        // the canvas
    double start_input_s, load_end_s, ready_s, fade_out_s, close_s, scene_time_s;
    double finish_s;     // the least time from a play's last note to its fade
    unsigned modes;      // bit `1 << mode` is set for each key mode that the skin is made for
    bool varies_by_mode; // it used $mode, $keys, $double or $lanes
    bool inherits_modes; // from a skin that it extends
    LaneSet drawn_lanes;
    int element_count; // drawn ones, with loops and components unrolled
    // Its option panels show while START or SELECT is held, and name beatoraja's keys.
    bool has_held_panels;
    bool shows_ghost; // it reads `ghost_grade`
    bool remembers;   // a frame depends on those before it, so it should be drawn in every one
    const SkinChoice *choices;
    int choice_count;
} SkinInfo;

const SkinInfo *skin_info(const Skin *skin);

// Builds what a skin makes of its first state, which skin_draw() would otherwise do. A NULL `state`
// stands for a made-up one. False if the skin has failed.
bool skin_start(Skin *skin, const SkinState *state);
// The same without waiting for pictures: call it in each frame, until it says that nothing is left
// to wait for.
bool skin_prepare(Skin *skin, const SkinState *state);

// Clears `list` and draws one frame into it.
void skin_draw(Skin *skin, const SkinState *state, DrawList *list);

// Whether it has given up since it was loaded. It then draws nothing.
bool skin_has_failed(const Skin *skin);
// What has gone wrong since it was loaded, for the caller to show and clear. May be NULL.
Diagnostics *skin_problems(Skin *skin);

// False while the screen has something to tell that beatoraja's skins know nothing of, such as our
// own menus. Another skin must then stand in.
bool skin_can_show(const Skin *skin, const SkinState *state);

// Indexes are the scene's enum values, and -1 where they do not apply.
typedef struct {
    int button;     // a button of the scene
    int row_button; // a button among the list's fields
    int list, row;
    DrawPoint within; // where in the button or else the row, 0 to 1 each way: for dragging
} SkinHit;

// Finds the topmost button or list row under `point` in the frame that was drawn last.
bool skin_hit(const Skin *skin, DrawPoint point, SkinHit *hit);

typedef enum { SKIN_PRESS_LEFT, SKIN_PRESS_RIGHT, SKIN_PRESS_DRAG } SkinPress;

// Some skins answer the mouse themselves, in their next frame. Says whether this press is theirs.
bool skin_press(Skin *skin, DrawPoint point, SkinPress press);
// Takes the next of the scene's buttons that the skin has pressed, for the mouse or by itself.
bool skin_take_hit(Skin *skin, SkinHit *hit);

// Where each lane's note would be drawn at this position (see SkinNote), or an empty box. It costs
// as much as a frame.
void skin_find_notes(Skin *skin, const SkinState *state, float position,
                     DrawRect boxes[LANE_COUNT]);

// One element as it stands in a frame. Sizes that only an unloaded picture could give are NAN.
typedef struct {
    const char *kind;
    const char *file;
    int line;
    double x, y, w, h, a; // on the canvas, unrounded, before a bargraph's value is applied
    bool has_cell;
    double cell[4];   // x, y, w and h in its picture
    const char *text; // what a text element says, else NULL
    DrawRect bounds;  // around what it drew; empty if nothing
} SkinElementView;

// Visits each element whose conditions hold, in drawing order. The last one whose bounds contain a
// point is the one seen there. A view lasts until `visit` returns.
void skin_inspect(Skin *skin, const SkinState *state,
                  void (*visit)(void *data, const SkinElementView *view), void *data);
