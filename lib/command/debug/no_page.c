/* Stands for the page in a build that lacks npm's packages. */
#include "lib/command/debug/page.h"

const page_file page_files[] = {{NULL, NULL, 0}};
