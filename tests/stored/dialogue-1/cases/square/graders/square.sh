passes=$(grep -c AC); echo AC $((passes * passes))
