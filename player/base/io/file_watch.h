#include "base/file_watch.h"
