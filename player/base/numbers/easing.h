#include "base/easing.h"
