#include "base/own_data.h"
