labels: {team: a name that is too long for one cell}
