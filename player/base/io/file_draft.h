#include "base/file_draft.h"
