/* The file that PROFKIT_REGIONS_OUTPUT names, which gets what no flush has written. */
#ifndef REGION_EXIT_FILE_H
#define REGION_EXIT_FILE_H

void pk_exit_file_prepare(void);
void pk_exit_file_write(void);

#endif
