#include "base/varint.h"
