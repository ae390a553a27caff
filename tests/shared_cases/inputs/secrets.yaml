token: battery-staple
