#include "base/file_finder.h"
#include "base/files.h"
