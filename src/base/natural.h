#ifndef BASE_NATURAL_H
#define BASE_NATURAL_H

/*
 * Orders names by the value of the numbers in them: t.1e-05 < t.0.25 < t.0.5 < t.10.0.
 * Like strcmp it is a total order, and 0 only for equal strings.
 */
int pk_natural_compare(const char *left, const char *right);

#endif
