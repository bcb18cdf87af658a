// The names that a skin may use on the forget screen: those of every menu.
#pragma once

#include "app/menu_names.h"

extern const SkinScene forget_names;
