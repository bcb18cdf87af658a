#include "screens/names/preview_names.h"

static const SkinName PROBLEM_FIELDS[PREVIEW_PROBLEM_FIELD_COUNT] = {
    [PREVIEW_PROBLEM_IS_ERROR] = {SKIN_FLAG, "error", .doc = "It is an error, and not a warning."},
    [PREVIEW_PROBLEM_FILE] = {SKIN_TEXT, "file", .doc = "The name of its file."},
    [PREVIEW_PROBLEM_LINE] = {SKIN_NUMBER, "line", .doc = "Its line; 0 for the whole file."},
    [PREVIEW_PROBLEM_MESSAGE] = {SKIN_TEXT, "message", .doc = "What is wrong."},
    [PREVIEW_PROBLEM_BEFORE] = {SKIN_TEXT, "before", .doc = "The line, up to the problem."},
    [PREVIEW_PROBLEM_REST] = {SKIN_TEXT, "rest", .doc = "The rest of the line."},
};

static const SkinName NAMES[PREVIEW_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    [PREVIEW_RELOADED] = {SKIN_TIMER, "reloaded", .doc = "Since the skin was last saved."},
    [PREVIEW_TOUCHED] = {SKIN_TIMER, "touched",
                         .doc = "Since a key was pressed or the mouse sought the controls."},
    [PREVIEW_PAUSED] = {SKIN_FLAG, "paused", .doc = "The previewed scene stands still."},
    [PREVIEW_TIME] = {SKIN_NUMBER, "time", .doc = "Its `scene` timer."},
    [PREVIEW_LENGTH] = {SKIN_NUMBER, "length", .doc = "The time at which it starts again."},
    [PREVIEW_SCENE_NAME] = {SKIN_TEXT, "scene_name", .doc = "Which scene it is."},
    [PREVIEW_STATE] = {SKIN_TEXT, "state", .doc = "Which of its sample states."},
    [PREVIEW_MODE] = {SKIN_TEXT, "mode", .doc = "The key mode."},
    [PREVIEW_STANDING_IN] = {SKIN_FLAG, "standing_in",
                             .doc = "The skin has no file for the scene, so the default is shown."},
    [PREVIEW_BROKEN] = {SKIN_FLAG, "broken", .doc = "The latest save has an error."},
    [PREVIEW_PROBLEMS] = {SKIN_LIST, "problems", .doc = "Its errors, then its warnings.",
                          .fields = PROBLEM_FIELDS, .field_count = PREVIEW_PROBLEM_FIELD_COUNT},
    [PREVIEW_ELEMENT] = {SKIN_TEXT, "element",
                         .doc = "The kind, file and line of what is pointed at; or empty."},
    [PREVIEW_ELEMENT_VALUES] = {SKIN_TEXT, "element_values", .doc = "Its place, size and opacity."},
    [PREVIEW_ELEMENT_DETAIL] = {SKIN_TEXT, "element_detail", .doc = "Its text or its cell."},
    [PREVIEW_ELEMENT_DEPTH] = {SKIN_NUMBER, "element_depth",
                               .doc = "Its place under the pointer; 1 is the topmost."},
    [PREVIEW_ELEMENT_COUNT] = {SKIN_NUMBER, "element_count",
                               .doc = "How many elements are under the pointer."},
    [PREVIEW_SEEK] = {SKIN_BUTTON, "seek", .doc = "A bar that is dragged to set the time."},
    [PREVIEW_PAUSE] = {SKIN_BUTTON, "pause", .doc = "Pauses, or goes on."},
    [PREVIEW_NEXT_SCENE] = {SKIN_BUTTON, "next_scene", .doc = "Shows the next scene."},
    [PREVIEW_NEXT_STATE] = {SKIN_BUTTON, "next_state", .doc = "Shows the next sample state."},
    [PREVIEW_NEXT_MODE] = {SKIN_BUTTON, "next_mode", .doc = "Shows the next key mode."},
};

const SkinScene preview_names = {
    .name = "preview",
    .doc = "The controls and messages that `skin preview` draws over a skin.",
    .names = NAMES,
    .name_count = PREVIEW_NAME_COUNT,
};
