use strict;
use warnings;
use List::Util qw(sum0);

chomp(my @lines = <STDIN>);
my %value = map { split ' ' } splice(@lines, 0, shift @lines);
my ($width, $height) = split ' ', shift @lines;
my ($premium, $before, $after) = map { [map { [split //] } splice(@lines, 0, $height)] } 1 .. 3;
my %letter_factor = (l => 2, L => 3);
my %word_factor = (w => 2, W => 3);
my (@words, $played);
for my $y (0 .. $height - 1) {
    for my $x (0 .. $width - 1) {
        $played++ if $before->[$y][$x] ne $after->[$y][$x];
        for my $step ([1, 0], [0, 1]) {
            my ($dx, $dy) = @$step;
            next if $x >= $dx && $y >= $dy && $after->[$y - $dy][$x - $dx] ne '.';
            my ($word, $sum, $factor, $fresh) = ('', 0, 1, 0);
            for (my ($i, $j) = ($x, $y); $i < $width && $j < $height && $after->[$j][$i] ne '.'; $i += $dx, $j += $dy) {
                my $is_new = $before->[$j][$i] eq '.';
                my $square = $is_new ? $premium->[$j][$i] : '.';
                $word .= $after->[$j][$i];
                $sum += $value{$after->[$j][$i]} * ($letter_factor{$square} // 1);
                $factor *= $word_factor{$square} // 1;
                $fresh ||= $is_new;
            }
            push @words, [$word, $sum * $factor] if $fresh && length $word > 1;
        }
    }
}
@words = sort { $a->[0] cmp $b->[0] } @words;
push @words, ['Bonus', 50] if $played == 7;
print "@$_\n" for @words;
print 'Total ', sum0(map { $_->[1] } @words), "\n";
