[{"id": "included", "src": 0, "x": 20, "w": 10, "h": 10}]
