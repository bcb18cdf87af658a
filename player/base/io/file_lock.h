#include "base/file_lock.h"
