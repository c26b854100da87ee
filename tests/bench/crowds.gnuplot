# Draws W2 from the benchmark's TSV: gnuplot -c crowds.gnuplot bench.tsv crowds.svg (or .png)
tsv = ARG1
picture = ARG2

if (picture[strlen(picture) - 3:] eq ".png") {
    set terminal pngcairo size 860,440 font "sans,10" background "white"
} else {
    set terminal svg size 860,440 font "sans-serif,13" background "white"
}
set datafile separator tab
set datafile missing NaN

ratio(name) = strcol(1) eq "W2" && strcol(3) eq name ? column(5) : NaN
stats tsv using (strcol(1) eq "W2") nooutput
if (STATS_sum == 0) { exit error tsv . " has no W2 rows: run make bench with the group w2" }
stats tsv using (strcol(1) eq "W2" && strcol(3) eq "Boost.MSM") nooutput
has_msm = STATS_sum > 0

set output picture
set title "A frame of a crowd, against a hand-written switch (lower is better)"
set xlabel "agents"
set ylabel "time relative to the switch"
set logscale xy
set xrange [800:1250000]
set yrange [0.35:16]
set xtics ("1,000" 1e3, "10,000" 1e4, "100,000" 1e5, "1,000,000" 1e6) nomirror
set ytics (0.5, 1, 2, 4, 8) nomirror format "%g"
set border 3 linecolor "#555555"
set grid ytics linetype 1 linecolor "#e4e4e4"
set key outside right center Left reverse spacing 1.5

array names[4] = ["Stateling, batch callbacks", "Stateling, per-agent callbacks", \
                  "Stateling, a machine per agent", "Boost.MSM"]
array colours[4] = ["#0072b2", "#009e73", "#cc79a7", "#d55e00"]
array points[4] = [7, 5, 13, 9]

plot 1 title "hand-written switch" dashtype 2 linewidth 2 linecolor "#555555", \
     for [i = 1:3 + has_msm] tsv skip 1 using 2:(ratio(names[i])) title names[i] \
         with linespoints linewidth 2 pointtype points[i] linecolor rgb colours[i]
