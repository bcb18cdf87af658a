#include "base/maths.h"
