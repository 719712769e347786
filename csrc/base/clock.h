#ifndef GP_CLOCK_H
#define GP_CLOCK_H

/* Wall-clock seconds since an arbitrary moment; never runs backwards. */
double gp_now(void);

#endif
