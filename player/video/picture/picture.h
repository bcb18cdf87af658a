#include "video/picture.h"
