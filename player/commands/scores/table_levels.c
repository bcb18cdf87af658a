#include "commands/scores/table_levels.h"

Levels *table_levels_load(void) {
    return levels_new();
}
