// The names that a skin may use for the controls of `skin preview`.
#pragma once

#include "screens/preview/problem_list.h"

// clang-format off
#define PREVIEW_NAMES(NAME, ARRAY) \
    NAME(PREVIEW_RELOADED, SKIN_TIMER, "reloaded", "Since the skin was last saved.") \
    NAME(PREVIEW_TOUCHED, SKIN_TIMER, "touched", "Since a key was pressed or the mouse sought the controls.") \
    NAME(PREVIEW_PAUSED, SKIN_FLAG, "paused", "The previewed scene stands still.") \
    NAME(PREVIEW_TIME, SKIN_NUMBER, "time", "The previewed scene's `scene` timer.") \
    NAME(PREVIEW_LENGTH, SKIN_NUMBER, "length", "The `time` at which the previewed scene starts again.") \
    NAME(PREVIEW_SCENE_NAME, SKIN_TEXT, "scene_name", "Which scene is previewed.") \
    NAME(PREVIEW_STATE, SKIN_TEXT, "state", "Which of the scene's sample states is previewed.") \
    NAME(PREVIEW_MODE, SKIN_TEXT, "mode", "The key mode.") \
    NAME(PREVIEW_STANDING_IN, SKIN_FLAG, "standing_in", "The skin has no file for the scene, so the default is shown.") \
    NAME(PREVIEW_BROKEN, SKIN_FLAG, "broken", "The latest save has an error.") \
    NAME(PREVIEW_PROBLEMS, SKIN_LIST, "problems", "The errors of the latest save, then its warnings.", SKIN_FIELDS(PROBLEM_TABLE)) \
    NAME(PREVIEW_ELEMENT, SKIN_TEXT, "element", "The kind, file and line of what is pointed at; or empty.") \
    NAME(PREVIEW_ELEMENT_VALUES, SKIN_TEXT, "element_values", "The place, size and opacity of `element`.") \
    NAME(PREVIEW_ELEMENT_DETAIL, SKIN_TEXT, "element_detail", "The text or the cell of `element`.") \
    NAME(PREVIEW_ELEMENT_DEPTH, SKIN_NUMBER, "element_depth", "How deep `element` lies under the pointer; 1 is the topmost.") \
    NAME(PREVIEW_ELEMENT_COUNT, SKIN_NUMBER, "element_count", "How many elements are under the pointer.") \
    NAME(PREVIEW_SEEK, SKIN_BUTTON, "seek", "A bar that is dragged to set the time.") \
    NAME(PREVIEW_PAUSE, SKIN_BUTTON, "pause", "Pauses, or goes on.") \
    NAME(PREVIEW_NEXT_SCENE, SKIN_BUTTON, "next_scene", "Shows the next scene.") \
    NAME(PREVIEW_NEXT_STATE, SKIN_BUTTON, "next_state", "Shows the next sample state.") \
    NAME(PREVIEW_NEXT_MODE, SKIN_BUTTON, "next_mode", "Shows the next key mode.")
// clang-format on

SKIN_ENUM(PREVIEW_NAMES, SKIN_FIRST_NAME, PREVIEW_NAME_COUNT);

extern const SkinScene preview_names;
