/* Where parts go: the paths that are flushed to, and the file of PROFKIT_REGIONS_OUTPUT. */
#ifndef REGION_FILES_H
#define REGION_FILES_H

/* Notes what is there at the start of the run. */
void pk_region_files_prepare(void);
void pk_region_files_write_at_exit(void);

#endif
