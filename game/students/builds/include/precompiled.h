/* Stands in for Visual Studio's stdafx.h or pch.h, which students seldom hand in. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <iostream>
#endif
