#include "shmup/xml.h"
