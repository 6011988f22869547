#include <profkit/base.h>

const char *profkit_version(void)
{
    return PROFKIT_VERSION;
}
