#include "screens/scenes.h"

#include <stddef.h>

// In the order of the skin reference.
// clang-format off
#define SCENES(SCENE) \
    SCENE(browser_names) \
    SCENE(calibration_names) \
    SCENE(course_names) \
    SCENE(decide_names) \
    SCENE(forget_names) \
    SCENE(history_names) \
    SCENE(keyconfig_names) \
    SCENE(levels_names) \
    SCENE(overlay_names) \
    SCENE(play_names) \
    SCENE(practice_names) \
    SCENE(preview_names) \
    SCENE(restore_names) \
    SCENE(result_names) \
    SCENE(select_names) \
    SCENE(settings_names) \
    SCENE(shmup_names) \
    SCENE(shmup_result_names) \
    SCENE(tour_names) \
    SCENE(stage_preview_names) \
    SCENE(study_names)
// clang-format on

#define DECLARE(scene) extern const SkinScene scene;
SCENES(DECLARE)

#define ADDRESS(scene) &(scene),
const SkinScene *const ALL_SCENES[] = {SCENES(ADDRESS) NULL};
