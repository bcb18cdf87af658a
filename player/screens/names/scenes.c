#include "screens/names/scenes.h"

#define X(names) extern const SkinScene names;
#include "scene_list.h"
#undef X

const SkinScene *const ALL_SCENES[] = {
#define X(names) &(names),
#include "scene_list.h"
#undef X
    NULL,
};
